function [u, w] = rows_first_from_a_copy(u, w, k)
% Loops in row order update a part of an array from its old values.
% args: {sin((1:45)' * (1:70)), reshape(cos(1:40 * 35 * 37), 40, 35, 37), 9}
% args: {sin((1:3)' * (1:2)), ones(2, 2, 2), 1}
old = u;
for i = 2:k
    for j = k:-1:2
        u(i, j) = old(i - 1, j) - 2 * old(i, j - 1);
    end
end
before = w;
for j = 1:k
    for p = 2:k + 1
        for i = 1:k
            w(i, j, p) = before(i + 1, j, p - 1) + i * before(i, j + 1, p);
        end
    end
end
end
