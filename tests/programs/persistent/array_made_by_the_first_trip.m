function [next, scale] = array_made_by_the_first_trip(g, goal)
% Before the first trip, `next` has a size but no memory for a kernel to work in.
% args: {2 + sin((1:3000)'), 0.3}
% launches: <= 10
% args: {2 + sin((1:50)'), exp(-2)}
scale = 0;
for it = 1:20
    next = exp(-scale * g);
    miss = mean(next) - goal;
    if abs(miss) < 1e-13
        break
    end
    scale = scale + miss / mean(g .* next);
end
end
