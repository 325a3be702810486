function u = wide_box_filter(u, steps)
% A filter that is separated into two passes is still one step.
% args: {reshape(sin((1:83*45) .^ 2), 83, 45), 13}
% launches: <= 8
for t = 1:steps
    u = u + 0.3 * (conv2(u, ones(5) / 25, 'same') - u);
end
end
