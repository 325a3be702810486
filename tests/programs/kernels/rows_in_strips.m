function [y, Z, best, where, energy, B, gathered, z] = rows_in_strips(A, x, order)
% Work along the rows of a matrix, which the host does for a strip of 128 rows at a time.
% args: {sin((1:300)' * (1:70)), cos(1:70)', 300:-1:1}
% args: {single(cos((1:129)' * (1:33))), single(sin(1:33)'), [2:129, 1]}
% args: {sin((1:128)' * (1:40)), cos(1:40)', 1:128}
% args: {sin((1:9)' * (1:500)), cos(1:500)', 9:-1:1}
% args: {zeros(40, 0), zeros(0, 1), 1:40}
[m, n] = size(A);
y = A * x;
Z = (A - mean(A, 2)) ./ std(A, 0, 2);
best = -inf(m, 1, 'like', A);
where = zeros(m, 1);
energy = 0;
B = A;
gathered = zeros(m, 1, 'like', A);
for i = 1:m
    shift = exp(y(i) / 100);
    total = shift;
    for j = 1:n
        total = total + abs(A(i, j) - shift);
        if A(i, j) > best(i)
            best(i) = A(i, j);
            where(i) = j;
        end
    end
    for j = 1:n
        B(i, j) = B(i, j) / total;
    end
    energy = energy + total ^ 2;
    gathered(i) = total + order(i);
end
z = sum(exp(1i * A), 2) + any(A > 0.9999, 2);
end
