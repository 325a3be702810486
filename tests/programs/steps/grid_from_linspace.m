function [u, v] = grid_from_linspace(N, nt)
% The size of the grid is computed, and not that of an argument.
% args: {45, 24}
% launches: <= 12
% args: {7.5, 3}
x = linspace(0, 1, N); [X, Y] = meshgrid(x, x);
u = 1 - 0.5 * exp(-80 * ((X - .5).^2 + (Y - .5).^2)); v = 1 - u;
lap = @(f) circshift(f, [1 0]) + circshift(f, [-1 0]) + circshift(f, [0 1]) + circshift(f, [0 -1]) - 4 * f;
for t = 1:nt
    r = u .* v.^2;
    u = u + 0.16 * lap(u) - r + 0.035 * (1 - u);
    v = v + 0.08 * lap(v) + r - 0.1 * v;
end
end
