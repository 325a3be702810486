function x = m2c_whole_numbers(x, name, least)
%M2C_WHOLE_NUMBERS An input whose elements must be whole, and no less than `least`.
x = m2c_each(+m2c_real(x, name), @(v) checked(v, name, least));
end

function v = checked(v, name, least)
m2c_check(v == fix(v) & isfinite(v), '''%s'' needs whole numbers, not %.17g', 'round them', name, v);
if least > -Inf
    m2c_check(v >= least, '''%s'' is not defined for %g', 'check the range of the input', name, v);
end
end
