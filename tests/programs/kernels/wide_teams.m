function [peaks, centred] = wide_teams(m, n)
% With much to read, the blocks that go along rows are wider, and their teams larger.
% args: {131, 8209}
% args: {1031, 1033}
a = sin((1:m)' * (1:n));
a(1, 1) = 2;
peaks = max(a, [], 2);  % on device
centred = max(abs(a - mean(a, 2)), [], 2);  % on device
end
