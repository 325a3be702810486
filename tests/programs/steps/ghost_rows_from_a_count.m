function u = ghost_rows_from_a_count(n, nt)
% Sizes and subscripts are n plus something, and nothing says beforehand that n is whole.
% args: {39, 24}
% launches: <= 12
% fails: {20.5, 2}
x = linspace(-1, 1, n+2)'; u = exp(-9 * (x.^2 + x'.^2));
for t = 1:nt
    u(2:n+1, 2:n+1) = 0.25 * (u(1:n, 2:n+1) + u(3:n+2, 2:n+1) + u(2:n+1, 1:n) + u(2:n+1, 3:n+2));
    u(1, :) = u(n+1, :); u(n+2, :) = u(2, :);
end
end
