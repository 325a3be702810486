function y = nearly_whole_index(x, at)
% A message shows all the digits of an index, or it would seem to refuse a whole number.
% args: {1:40, 7}
% fails: {1:40, 0.1 * 3 * 10}
% error: 3.0000000000000004
% fails: {1:400000, 299999.5}
% error: 299999.5
y = x(at) + x(1);
end
