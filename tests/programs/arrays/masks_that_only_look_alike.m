function [x, y, z, differ, calls] = masks_that_only_look_alike(x)
% The same text gives another mask after an assignment, with `end`, and where it has effects.
% args: {sin(1:40)}
% prints: once
% prints: once
global CALLS
CALLS = 0;
y = x;
x(x > 0) = x(x > 0) - 0.5;
x(x > 0) = x(x > 0) * 2;
limit = 0.1;
y(y > limit) = 5;
limit = -0.5;
y(y > limit) = y(y > limit) + 1;
short = x(1:7);
z = [x((1:6) > end / 10), short((1:6) > end / 10)];
z = [z, x(counted(x)), x(counted(x)), above(x), above(x, 0)];
differ = ~isequal(x(rand(size(x)) > 0.5), x(rand(size(x)) > 0.5));
z = [z, x(x > fprintf('once\n') / 10), x(x > fprintf('once\n') / 10)];
name = 'later';
z = [z, x(x > exist(name, 'var') / 2)];
later = 1;
z = [z, x(x > exist(name, 'var') / 2), later];
calls = CALLS;
end

function mask = counted(x)
global CALLS
CALLS = CALLS + 1;
mask = x > CALLS / 4;
end

function part = above(x, ~)
part = x(x > nargin / 4);
end
