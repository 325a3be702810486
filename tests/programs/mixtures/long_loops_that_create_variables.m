function [best, found, last, named] = long_loops_that_create_variables(a, rounds)
% Long inner loops widen, change class and unroll, while the outer one finds new variables.
% args: {sin((1:12)' * (1:9)), 3}
% args: {cos((1:5)' * (1:4)), 1}
for r = 1:rounds
    found = [];
    scale = 1;
    for k = 1:size(a, 2)
        last = std(a(:, k)) + median(a(:, k)) + median(a(k, :)) + var(a(k, :)) + mode(round(a(:)));
        last = last + interp1(1:size(a, 1), a(:, k), 1.5) + trapz(a(:, k)) + norm(cov(a));
        found = [found; k, last * scale];
        scale = single(last);
    end
    % Only its second trip shows that this one has to be unrolled.
    names = {'low', 'high'};
    key = 'first';
    for k = 1:2
        named.(key) = median(a(:)) + std(a(:, k)) + median(a(:, k)) + mode(round(a(:))) + r;
        named.(key) = named.(key) + interp1(1:size(a, 1), a(:, k), 2.5) + norm(cov(a));
        key = names{k};
    end
    best(r) = max(found(:, 2)) + named.low;
    a = a / 2 + r;
end
end
