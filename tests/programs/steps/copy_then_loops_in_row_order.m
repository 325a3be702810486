function T = copy_then_loops_in_row_order(L, tend)
% The old field is a copy, and the inner loop runs across the columns.
% args: {0.4, 0.00047}
% launches: <= 12
% args: {0.015, 0.0001}
dx = 0.01; x = 0:dx:L; y = 0:dx:2*L; nx = length(x); ny = length(y);
dt = 0.2 * dx^2; T = zeros(ny, nx); T(1, :) = sin(pi * x / L);
for t = 0:dt:tend
    To = T;
    for i = 2:ny-1
        for j = 2:nx-1
            T(i, j) = To(i, j) + dt * ((To(i+1, j) - 2*To(i, j) + To(i-1, j)) / dx^2 + (To(i, j+1) - 2*To(i, j) + To(i, j-1)) / dx^2);
        end
    end
end
end
