function [u, next] = twin_made_by_the_first_step(u, steps)
% Before the first step, `next` has a size but no memory for a kernel to work in.
% args: {sin((1:70)' * (1:69)), 30}
for t = 1:steps
    next = (circshift(u, 1) + circshift(u, -1) + circshift(u, 1, 2) + u) / 4;
    u = next;
end
end
