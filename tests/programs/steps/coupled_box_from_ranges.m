function [a, b] = coupled_box_from_ranges(nx, ny, nz, nt)
% Two fields in three periodic dimensions, on a grid that ranges have made.
% args: {35, 21, 17, 24}
% launches: <= 16
% structure: CUDA
[X, Y, Z] = ndgrid(1:nx, 1:ny, 1:nz);
a = sin(X / 3) .* cos(Y / 5) + Z / nz; b = cos(X + Y + Z);
k.d = 0.07;
for it = 1:nt
    la = circshift(a, 1, 1) + circshift(a, -1, 1) + circshift(a, 1, 2) + circshift(a, -1, 2) + circshift(a, 1, 3) + circshift(a, -1, 3) - 6 * a;
    a = a + k.d * la - 0.01 * a .* b;
    b = b + 0.02 * (a - b);
end
end
