function [u, total] = long_function_now_and_then(u, steps)
% The trips that call a subroutine are left to the host.
% args: {sin((1:35)' * (1:33)), 30}
total = 0;
for k = 1:steps
    u = (circshift(u, 1) + circshift(u, -1, 2) + u) / (3 + max(abs(u(:))));
    if mod(k, 10) == 0
        total = total + spread(u) - spread(u + 1);
    end
end
end

function s = spread(u)
s = 0;
for name = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'm', 'n'}
    parts.(name{1}) = std(u(:)) + median(u(:, 1));
    u = (circshift(u, 1) + fliplr(u) + u * mean(u(:)) - cumsum(u, 2) / 50) / (3 + parts.(name{1}));
    s = s + parts.(name{1});
end
end
