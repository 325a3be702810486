function [trips, last, pairs] = short_while_loops(x, most)
% Bodies so short that they become choices. The limit may be fractional, absent, or never reached.
% args: {[(-30:30) / 20, NaN, Inf], 7.5}
% launches: 1
% args: {(-30:30) / 20, -2}
% args: {(-30:30) / 20, NaN}
% args: {(-30:30) / 20, Inf}
% args: {(-30:30) / 20, 2^40}
[trips, last, pairs] = deal(zeros(size(x)));
for i = 1:numel(x)
    n = 0;
    z = x(i);
    while n < most && z < 4
        z = z * z + 0.375;
        n = n + 1;
    end
    m = 1;
    y = x(i);
    while y < 9 && m <= most
        m = m + 2;
        y = y + 0.75;
    end
    trips(i) = n;  % on device
    last(i) = z;
    pairs(i) = m;
end
end
