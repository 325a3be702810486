function u = index_vectors_from_a_count(n, nt)
% Periodic index vectors, on a grid that ranges have made.
% args: {41, 24}
% launches: <= 12
% args: {3, 2}
[X, Y] = meshgrid(1:n, 1:n);
u = exp(-((X - n/2).^2 + (Y - n/2).^2) / 20); up = u;
ip = [2:n 1]; im = [n 1:n-1];
for t = 1:nt
    un = 2*u - up + 0.2 * (u(ip, :) + u(im, :) + u(:, ip) + u(:, im) - 4*u);
    up = u; u = un;
end
end
