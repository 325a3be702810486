function [u, old, change] = fields_made_by_the_first_step(u, steps)
% Before the first step, `old` and `change` have sizes but no memory for a kernel to work in.
% args: {sin((1:70)' * (1:69)), 30}
% args: {sin((1:35)' * (1:33)), 1}
for t = 1:steps
    old = u;
    change = circshift(old, 1) + circshift(old, -1) + circshift(old, 1, 2) - 3 * old;
    u = old + change / 5;
end
end
