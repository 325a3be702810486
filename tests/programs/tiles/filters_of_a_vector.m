function [spread, twice, across] = filters_of_a_vector(x)
% The first pass leaves a vector, and the second moves along both of its dimensions.
% args: {sin((1:40)' .^ 2)}
% args: {sin((1:70) .^ 2)}
spread = conv2(x, ones(5));
twice = conv2((1:5)', 1:20, x);
across = conv2(conv2(x, 1:5), (1:20)');
end
