function [tails, bell] = separable_with_tiny_weights(x)
% Weights over many orders of magnitude. The first pass must not underflow on small data.
% args: {single(1e-11 * (2 + reshape(sin((1:37*41) .^ 2), 37, 41)))}
g = 2 .^ -((-8:8) .^ 2);
tails = conv2(x, repmat(exp(-(-9:9) .^ 2), 5, 1), 'valid');
bell = conv2(1e-19 * x, g' * g, 'same');
end
