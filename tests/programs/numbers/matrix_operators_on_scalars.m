function [y, whole, roots] = matrix_operators_on_scalars(x, s, z)
% With a scalar, * / \ and ^ are their element-wise twins, also on the branch cut of a power.
% args: {[1 -2; 3 4], 2, 2i}
% args: {single([1 -2 5]), -0.5, -3i}
y = s * x + x * s - x / s + s \ x + s ^ 2;
whole = int8(100) * s + int8(7) / s - s \ int8(9) + int8(3) ^ 2;
roots = [(z * z) ^ 0.5, conj(z * z) ^ 0.5, conj(z * z) .^ 0.5];
end
