function varargout = ind2sub(sz, index)
%IND2SUB Any number of subscripts from linear positions. The last has no upper limit.
m2c_supports(numel(sz) >= 2 | (isscalar(sz) & nargout <= 2), 'a size of one element', ...
    'write [n, 1] for a column');
array = false(sz);
rest = m2c_each(double(index), @checked);
count = max(nargout, 1);
for k = 1:count - 1
    [varargout{k}, rest] = m2c_split(rest, size(array, k));
end
varargout{count} = rest;
end

function k = checked(k)
m2c_check(k >= 1 & k == fix(k), 'index %.17g is out of range: it must be a positive whole number', ...
    'positions start at 1; round one that is computed', k);
end
