function [blurred, box, whole, slanted, odd] = separable_filters(x, counts)
% Constant filters that are a column times a row: every part and border, Inf and NaN, whole numbers.
% args: {reshape(sin((1:141*75) .^ 2), 141, 75), uint8(127 + 127 * reshape(sin((1:203*70) .^ 2), 203, 70))}
% args: {single([reshape(sin((1:35*32) .^ 2), 35, 32), [Inf; -Inf; zeros(20, 1); Inf; zeros(11, 1); NaN]]), uint8(magic(9))}
% args: {magic(3), uint8([1 2; 3 4])}
binomial = [1 4 6 4 1]' * [1 4 6 4 1] / 256;
blurred = conv2(abs(x) + 1, binomial, 'same');  % on device
box = conv2(x, ones(6, 9) / 54);
slanted = filter2([1 -3 5 2]' * [2 4 -6 1 8], x, 'valid');
whole = conv2(double(counts) - 3, [3 5 7 9]' * [1 3 2 5 4], 'same');
% No column of this one divides the others.
odd = mod(conv2(double(counts), [3 5 7 11]' * [3 5 7 11 13], 'same'), 2);
end
