function [x, pages, none, nothing, deep] = created_with_colons(n, plain, m)
% In an array that a loop creates, a colon has the length of the first trip's right-hand side.
% args: {4, 4, 3}
% args: {4, 2, 0}
% args: {1, 1, 1}
% fails: {4, 1, 3}
for k = 1:n
    if k == plain
        x(:, k) = 0;
    else
        x(:, k) = [k; -k; 2 * k];
    end
end
for k = 3:-1:1
    pages(:, :, k) = k * ones(m, n);
end
none = [];
for k = 1:n
    none(k, :) = k + (1:m);
    nothing(1:m) = k;
end
for k = 1:n
    for p = 1:2
        deep(:, k, p) = p * (1:m);
    end
end
end
