function x = mask_written_twice(x)
% The two masks are one, so there is no list of positions to make.
% args: {3 * sin((1:70)' * (1:33))}
% launches: 1
% args: {[]}
x(abs(x) > 1 & ~isnan(x)) = sign(x(abs(x) > 1 & ~isnan(x))) - x(abs(x) > 1 & ~isnan(x)) / 4;
end
