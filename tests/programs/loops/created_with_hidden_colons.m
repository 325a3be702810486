function [a, b, c, exists] = created_with_hidden_colons(n, none)
% A later scalar fills a colon, however that is written. Storing nothing still makes the variable.
% args: {3, 0}
v = [7; 8; 9];
for i = 1:n
    for j = 1:2
        a(:, j, i) = v(1:5 - 2 * j);
    end
    a(:, 3, i) = 0;
end
whole = ':';
for k = 1:2
    b(':', k) = v(1:5 - 2 * k);
    c(k, whole) = v(1:5 - 2 * k);
end
for i = 1:n
    if i > 1
        d(1:none) = 1;
    else
        d(1:none) = 2;
    end
end
exists = exist('d', 'var');
end
