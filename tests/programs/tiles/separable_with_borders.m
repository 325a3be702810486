function [near, mirrored, filled, holed] = separable_with_borders(x)
% imfilter with constant filters that are a column times a row.
% args: {reshape(sin((1:141*75) .^ 2), 141, 75)}
% args: {single(reshape(sin((1:37*21*3) .^ 2), 37, 21, 3))}
k = (1:11)' * [1 2 3 4 6 5 3 2 2 1 1] / 2048;
near = imfilter(x, k, 'replicate');
mirrored = imfilter(x, k, 'symmetric');
filled = imfilter(x, ones(5) / 25, 7);  % on device
holed = imfilter(x, [1 0 2 1 3]' * [1 2 0 1 1] / 16);
end
