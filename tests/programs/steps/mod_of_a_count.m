function u = mod_of_a_count(n, nt)
% The period is an argument, from which the size of the grid was computed.
% args: {37, 24}
% launches: <= 12
h = 2*pi/n; x = (0:n-1) * h; [X, Y] = meshgrid(x);
u = sin(X) .* cos(Y);
for t = 1:nt
    w = u;
    for j = 1:n
        for i = 1:n
            u(i, j) = 0.25 * (w(mod(i, n)+1, j) + w(mod(i-2, n)+1, j) + w(i, mod(j, n)+1) + w(i, mod(j-2, n)+1));
        end
    end
end
end
