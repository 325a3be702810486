function [res, EE, PFE] = ccr_exposure(nPaths, nSwaps, opts)
%CCR_EXPOSURE  Monte Carlo counterparty exposure and CVA of a small book.
% args: {300, 8}
%
%   [res, EE, PFE] = ccr_exposure(nPaths, nSwaps, opts)
%
%   Rates follow one-factor Hull-White fitted to the par swap curve, the
%   three equity indices are lognormal with the stochastic short rate as
%   drift. The book holds vanilla swaps, European index options and one
%   cash-settled Bermudan swaption (Longstaff-Schwartz), spread over three
%   netting sets. Single curve, no day counts. Amounts are in millions.
%
%   EE and PFE are nDates x nCpty, after netting and collateral.

if nargin < 2 || isempty(nSwaps), nSwaps = 20; end
if nargin < 3, opts = struct(); end
if ~isfield(opts, 'horizon'),  opts.horizon = 10;    end
if ~isfield(opts, 'perYear'),  opts.perYear = 12;    end
if ~isfield(opts, 'pfeLevel'), opts.pfeLevel = 0.95; end
if ~isfield(opts, 'basis'),    opts.basis = 'hermite'; end
if ~isfield(opts, 'wwr'),      opts.wwr = 0.4;       end
if ~isfield(opts, 'seed'),     opts.seed = 11;       end
if ~isfield(opts, 'verbose'),  opts.verbose = true;  end
if ~isfield(opts, 'doPlot'),   opts.doPlot = false;  end

if mod(nPaths, 2) == 1
    warning('ccr_exposure:odd', 'antithetic pairs: using %d paths', nPaths + 1);
    nPaths = nPaths + 1;
end
assert(mod(opts.perYear, 2) == 0, 'reset dates must lie on the grid');

%% Market data
mkt.tenor = [1 2 3 5 7 10 15];
mkt.par   = [3.10 3.02 2.98 3.05 3.16 3.30 3.42] / 100;
mkt.S0    = [100 4200 58];
mkt.vol   = [0.22 0.18 0.31];
mkt.div   = [0.015 0.028 0];
mkt.rho   = [ 1.00  0.15  0.10 -0.05      % rate first, then the indices
              0.15  1.00  0.70  0.45
              0.10  0.70  1.00  0.40
             -0.05  0.45  0.40  1.00];
mkt.cdsTenor = [1 3 5 7 10];
mkt.cds = [ 35  52  70  82  91
           110 145 180 196 208
           320 355 372 378 380] * 1e-4;

hw.a = 0.06;
hw.sigma = 0.0095;
% hw.sigma = 0.0140;   % stressed calibration
hw.curve = bootstrap_curve(mkt.tenor, mkt.par);

cpty = struct('recovery', {0.40, 0.40, 0.25}, 'threshold', {0.5, 3, Inf}, ...
              'mta', {0.1, 0.25, 0});
nC = numel(cpty);

%% Book and scenarios
book = make_book(nSwaps, nC, mkt, hw.curve, opts);
nTrades = length(book);
t = (0:opts.horizon * opts.perYear) / opts.perYear;
nT = numel(t);
dt = 1 / opts.perYear;

[x, D, S] = simulate_market(hw, mkt, t, nPaths, opts.seed);

% martingale checks: deflated bonds and indices should come back to today
bondErr = max(abs(mean(D, 1) ./ discount(hw.curve, t) - 1));
for j = 1:numel(mkt.S0)
    eqErr(j) = mean(D(:, end) .* S(:, end, j)) * exp(mkt.div(j) * t(end)) / mkt.S0(j) - 1;
end
if opts.verbose
    fprintf('%d trades, %d paths, %d dates\n', nTrades, nPaths, nT);
    fprintf('martingale error: bonds %.4f, equity%s\n', bondErr, sprintf(' %.4f', eqErr));
end

%% Mark to market cube
V = zeros(nPaths, nT, nTrades);
exProb = [];
for n = 1:nTrades
    tr = book(n);
    switch tr.type
        case 'swap'
            V(:, :, n) = value_swap(tr, hw, t, x);
        case {'call', 'put'}
            V(:, :, n) = value_option(tr, hw, mkt, t, x, S(:, :, tr.asset));
        case 'bermudan'
            [V(:, :, n), exProb] = value_bermudan(tr, hw, t, x, D, opts.basis);
        otherwise
            error('ccr_exposure:type', 'unknown trade type %s', tr.type);
    end
end
mtm0 = squeeze(V(1, 1, :));

%% Netting, collateral, CVA
EE = zeros(nT, nC);
ENE = EE;
PFE = EE;
contrib = zeros(nTrades, 1);
owner = [book.cpty];
for c = 1:nC
    mine = find(owner == c);
    if isempty(mine), continue; end
    net = sum(V(:, :, mine), 3);
    gross = sum(max(V(:, :, mine), 0), 3);

    C = collateral_balance(net, cpty(c));
    E = max(net - C, 0);
    EE(:, c) = mean(E)';
    ENE(:, c) = mean(min(net - C, 0))';
    PFE(:, c) = col_quantile(E, opts.pfeLevel)';

    % Basel effective EPE: running maximum of EE over the first year
    effEE = cummax(EE(:, c));
    eepe(c) = mean(effEE(2:opts.perYear + 1));
    nettingRatio(c) = sum(mean(max(net, 0))) / max(sum(mean(gross)), eps);

    lgd = 1 - cpty(c).recovery;
    lambda = bootstrap_hazard(mkt.cdsTenor, mkt.cds(c, :), lgd, hw.curve);
    Q = survival(mkt.cdsTenor, lambda, t);
    pd = -diff(Q);
    dE = D .* E;
    dE = 0.5 * (dE(:, 1:end-1) + dE(:, 2:end));
    loss = lgd * dE * pd';
    pairs = 0.5 * (loss(1:nPaths/2) + loss(nPaths/2+1:end));
    cva(c) = mean(pairs);
    cvaErr(c) = std(pairs) / sqrt(numel(pairs));
    cvaWrong(c) = lgd * wrong_way_loss(dE, net, Q, dt, opts.wwr);
    hazard(c, :) = lambda;

    % CS01, parallel bump of the CDS quotes
    lamUp = bootstrap_hazard(mkt.cdsTenor, mkt.cds(c, :) + 1e-4, lgd, hw.curve);
    cs01(c) = -lgd * mean(dE) * diff(survival(mkt.cdsTenor, lamUp, t))' - cva(c);

    % Euler allocation of the uncollateralised CVA to the trades
    inMoney = net > 0;
    for n = mine
        m = mean(D .* V(:, :, n) .* inMoney, 1);
        contrib(n) = lgd * sum(0.5 * (m(1:end-1) + m(2:end)) .* pd);
    end
end

%% Report
[peak, ipk] = max(PFE, [], 1);
[~, order] = sort(abs(contrib), 'descend');
if opts.verbose
    fprintf('\ncpty     EEPE  peak PFE   (yr)      CVA     s.e.  wrong-way  net/gross\n');
    for c = 1:nC
        fprintf('%4d %8.3f %9.3f %6.2f %8.4f %8.4f %10.4f %10.2f\n', c, eepe(c), ...
            peak(c), t(ipk(c)), cva(c), cvaErr(c), cvaWrong(c), nettingRatio(c));
    end
    disp('largest CVA contributions before collateral:');
    for n = order(1:min(5, end))'
        fprintf('  #%-3d %-9s cpty %d  %4.1fy  MtM %8.3f  CVA %8.4f\n', n, ...
            book(n).type, book(n).cpty, book(n).maturity, mtm0(n), contrib(n));
    end
end

res.t = t;
res.mtm0 = mtm0;
res.ENE = ENE;
res.EPE = trapz(t', EE) / t(end);
res.EAD = 1.4 * eepe;
res.peakPFE = peak;
res.nettingRatio = nettingRatio;
res.cva = struct('value', cva, 'stderr', cvaErr, 'wrongWay', cvaWrong, 'cs01', cs01);
res.contrib = contrib;
res.hazard = hazard;
res.exerciseProb = exProb;
res.martingale = [bondErr eqErr];

if opts.doPlot
    figure;
    plot(t, EE, '-', t, PFE, '--');
    grid on
    xlabel('years'); ylabel('exposure (m)');
    title(sprintf('EE and %g%% PFE', 100 * opts.pfeLevel));
end
end


% ------------------------------------------------------------------------
function curve = bootstrap_curve(tenor, par)
% Annual discount factors from par rates; missing tenors are interpolated.
T = 1:tenor(end);
s = interp1(tenor, par, T);
P = [];
for k = T
    P(k) = (1 - s(k) * sum(P)) / (1 + s(k));
end
curve.T = [0 T];
curve.logP = [0 log(P)];
end


function P = discount(curve, T)
P = exp(interp1(curve.T, curve.logP, T, 'linear', 'extrap'));
end


function book = make_book(nSwaps, nC, mkt, curve, opts)
% Synthetic book: swaps struck near par, two options per index, a Bermudan.
u = hash_uniform(nSwaps, 4, opts.seed + 500);
for n = 1:nSwaps
    mat = 2 + floor(u(n, 1) * (opts.horizon - 1));
    P = discount(curve, 0.5:0.5:mat);
    parRate = (1 - P(end)) / (0.5 * sum(P));
    book(n).type = 'swap';
    book(n).cpty = mod(n - 1, nC) + 1;
    book(n).notional = 10 * ceil(10 * u(n, 2));
    book(n).maturity = mat;
    book(n).strike = parRate + 0.012 * (u(n, 3) - 0.5);
    book(n).side = 2 * (u(n, 4) < 0.6) - 1;        % +1 pays fixed
    book(n).asset = 0;
end

kinds = {'call', 'put'};
moneyness = [1.05 0.90];
for j = 1:length(mkt.S0)
    for k = 1:2
        tr = book(1);
        tr.type = kinds{k};
        tr.cpty = mod(j + k, nC) + 1;
        tr.notional = 12 / mkt.S0(j);              % number of units
        tr.maturity = min(j + 1.5 * k, opts.horizon);
        tr.strike = moneyness(k) * mkt.S0(j);
        tr.side = 1;
        if j == 2 && k == 2, tr.side = -1; end     % the one we sold
        tr.asset = j;
        book(end + 1) = tr;
    end
end

tr.type = 'bermudan';
tr.cpty = nC;
tr.notional = 80;
tr.maturity = min(8, opts.horizon);
tr.strike = 0.033;
tr.side = 1;
tr.asset = 0;
book(end + 1) = tr;
end


% ------------------------------------------------------------------------
function [x, D, S] = simulate_market(hw, mkt, t, nPaths, seed)
% x is the zero-mean Hull-White state, D the path discount factor.
nT = length(t);
nEq = length(mkt.S0);
[L, flag] = chol(mkt.rho);
if flag ~= 0
    error('ccr_exposure:rho', 'correlation matrix is not positive definite');
end

x = zeros(nPaths, nT);
W = zeros(nPaths, nT, nEq);
for k = 2:nT
    h = t(k) - t(k-1);
    Z = hash_normal(nPaths / 2, nEq + 1, seed + 3 * k);
    Z = [Z; -Z];
    Z = bsxfun(@rdivide, Z, std(Z, 1)) * L;        % match the variance
    sd = hw.sigma * sqrt((1 - exp(-2 * hw.a * h)) / (2 * hw.a));
    x(:, k) = x(:, k-1) * exp(-hw.a * h) + sd * Z(:, 1);
    W(:, k, :) = W(:, k-1, :) + sqrt(h) * reshape(Z(:, 2:end), nPaths, 1, nEq);
end

intx = [zeros(nPaths, 1), cumsum(0.5 * (x(:, 1:end-1) + x(:, 2:end)) .* diff(t), 2)];
D = discount(hw.curve, t) .* exp(-intx - 0.5 * hw_variance(hw, t));

S = zeros(nPaths, nT, nEq);
for j = 1:nEq
    drift = -(mkt.div(j) + 0.5 * mkt.vol(j)^2) * t;
    S(:, :, j) = mkt.S0(j) * exp(repmat(drift, nPaths, 1) + mkt.vol(j) * W(:, :, j)) ./ D;
end
end


function v = hw_variance(hw, tau)
% variance of the integral of x over a period of length tau
a = hw.a;
v = (hw.sigma / a)^2 * (tau + 2/a * exp(-a * tau) - exp(-2 * a * tau) / (2*a) - 1.5/a);
end


function P = hw_bond(hw, t, T, x)
% Zero bond prices at time t, one row per path, one column per maturity.
T = T(:).';
B = (1 - exp(-hw.a * (T - t))) / hw.a;
P0 = discount(hw.curve, [t T]);
A = P0(2:end) / P0(1) .* ...
    exp(0.5 * (hw_variance(hw, T - t) - hw_variance(hw, T) + hw_variance(hw, t)));
P = bsxfun(@times, A, exp(-x * B));
end


% ------------------------------------------------------------------------
function V = value_swap(tr, hw, t, x)
% Both legs semi-annual. Values are taken just after any payment.
tol = 1e-9;
pay = 0.5:0.5:tr.maturity;
V = zeros(size(x));
for k = 1:length(t)
    left = pay(pay > t(k) + tol);
    if isempty(left), break; end
    P = hw_bond(hw, t(k), left, x(:, k));
    if abs(left(1) - t(k) - 0.5) < tol
        fixing = 1 ./ P(:, 1);                     % 1 + tau*L, kept until paid
    end
    floatLeg = fixing .* P(:, 1) - P(:, end);
    fixedLeg = tr.strike * 0.5 * sum(P, 2);
    V(:, k) = tr.side * tr.notional * (floatLeg - fixedLeg);
end
end


function V = value_option(tr, hw, mkt, t, x, S)
% Black on the forward, with the bond volatility folded into the variance.
Phi = @(z) 0.5 * erfc(-z / sqrt(2));
if strcmp(tr.type, 'call'), w = 1; else, w = -1; end
vol = mkt.vol(tr.asset);
rho = mkt.rho(1, tr.asset + 1);

V = zeros(size(S));
for k = find(t < tr.maturity - 1e-9)
    tau = tr.maturity - t(k);
    P = hw_bond(hw, t(k), tr.maturity, x(:, k));
    F = S(:, k) * exp(-mkt.div(tr.asset) * tau) ./ P;
    B = (1 - exp(-hw.a * tau)) / hw.a;
    var = vol^2 * tau + hw_variance(hw, tau) + 2 * rho * vol * hw.sigma * (tau - B) / hw.a;
    d1 = (log(F / tr.strike) + var / 2) / sqrt(var);
    d2 = d1 - sqrt(var);
    V(:, k) = w * P .* (F .* Phi(w * d1) - tr.strike * Phi(w * d2));
end
V = tr.side * tr.notional * V;
end


function [V, exProb] = value_bermudan(tr, hw, t, x, D, basis)
% Payer Bermudan, annual exercise into the co-terminal swap. We regress on
% all paths at every date, since the exposure is needed out of the money too.
[nPaths, nT] = size(x);
exDates = 1:tr.maturity - 1;
exIdx = round(exDates / t(2)) + 1;
V = zeros(nPaths, nT);
cash = zeros(nPaths, 1);                           % deflated to time 0
stopAt = inf(nPaths, 1);

for k = exIdx(end):-1:2
    if k == exIdx(end)
        cont = zeros(nPaths, 1);
    else
        A = regressors(x(:, k) / std(x(:, k)), 3, basis);
        beta = A \ (cash ./ D(:, k));
        cont = max(A * beta, 0);
    end
    V(:, k) = cont;
    if ismember(k, exIdx)
        P = hw_bond(hw, t(k), round(t(k)) + 0.5:0.5:tr.maturity, x(:, k));
        payoff = tr.notional * (1 - P(:, end) - tr.strike * 0.5 * sum(P, 2));
        ex = payoff > cont;
        cash(ex) = payoff(ex) .* D(ex, k);
        stopAt(ex) = k;
    end
end
V(:, 1) = mean(cash);

% cash settled, so nothing is left once it has been exercised
for p = 1:nPaths
    if isfinite(stopAt(p))
        V(p, stopAt(p):end) = 0;
    end
end
V = tr.side * V;
exProb = arrayfun(@(k) mean(stopAt == k), exIdx);
end


function A = regressors(z, deg, basis)
A = [ones(size(z)) z];
for d = 2:deg
    switch lower(basis)
        case 'hermite'
            A = [A, z .* A(:, d) - (d - 1) * A(:, d - 1)]; %#ok<AGROW>
        case 'power'
            A = [A, z.^d]; %#ok<AGROW>
        otherwise
            error('unknown basis ''%s''', basis);
    end
end
end


% ------------------------------------------------------------------------
function C = collateral_balance(net, csa)
% Two-way CSA. The margin period of risk is one grid step, so the balance
% held at date k answers the call made at date k-1.
C = zeros(size(net));
if isinf(csa.threshold)
    return
end
for p = 1:size(net, 1)
    held = 0;
    for k = 1:size(net, 2)
        v = net(p, max(k - 1, 1));
        target = sign(v) * max(abs(v) - csa.threshold, 0);
        if abs(target - held) > csa.mta || target == 0
            held = target;
        end
        C(p, k) = held;
    end
end
end


function lambda = bootstrap_hazard(tenor, spread, lgd, curve)
% Piecewise constant hazard rates, secant iteration on each quote in turn.
lambda = [];
for j = 1:numel(tenor)
    tq = 0:0.25:tenor(j);
    P = discount(curve, tq(2:end));
    f = @(h) cds_value(survival(tenor(1:j), [lambda h], tq), P, spread(j), lgd);
    h0 = spread(j) / lgd;
    h1 = 1.2 * h0;
    f0 = f(h0);
    it = 0;
    while abs(h1 - h0) > 1e-11
        f1 = f(h1);
        step = f1 * (h1 - h0) / (f1 - f0);
        h0 = h1; f0 = f1;
        h1 = h1 - step;
        it = it + 1;
        if it > 50, error('hazard bootstrap failed at %gy', tenor(j)); end
    end
    lambda = [lambda h1];
end
end


function v = cds_value(Q, P, spread, lgd)
dQ = Q(1:end-1) - Q(2:end);
premium = 0.25 * spread * dot(P, Q(2:end) + 0.5 * dQ);    % with accrual
v = lgd * dot(P, dQ) - premium;
end


function Q = survival(tenor, lambda, t)
lo = [0 tenor(1:end-1)]';
hi = [tenor(1:end-1) Inf]';                        % flat after the last quote
Q = exp(-lambda * max(min(t, hi) - lo, 0));
end


function loss = wrong_way_loss(dE, net, Q, dt, b)
% Hazard exp(a(t) + b*z), with z the standardised value of the netting set.
% a(t) is solved date by date so that mean survival matches the CDS curve.
z = (net - mean(net(:))) / std(net(:));
z(z > 4) = 4;
alive = ones(size(net, 1), 1);
loss = 0;
for k = 2:length(Q)
    g = exp(b * z(:, k)) * dt;
    scale = log(Q(k-1) / Q(k)) / mean(g);
    for it = 1:20
        next = alive .* exp(-scale * g);
        miss = mean(next) - Q(k);
        if abs(miss) < 1e-13, break; end
        scale = scale + miss / mean(g .* next);
    end
    loss = loss + mean((alive - next) .* dE(:, k-1));
    alive = next;
end
end


function q = col_quantile(X, level)
% quantile of each column (no Statistics Toolbox on the risk grid)
X = sort(X, 1);
pos = 1 + level * (size(X, 1) - 1);
lo = floor(pos);
q = X(lo, :) + (pos - lo) * (X(min(lo + 1, end), :) - X(lo, :));
end


function u = hash_uniform(m, n, seed)
% Repeatable stand-in for rand, so that runs can be reconciled.
k = reshape(1:m*n, m, n);
u = sin(mod(k .* (k + 7919 * seed) + 104729 * seed, 999983)) * 15731.743;
u = u - floor(u);
end


function z = hash_normal(m, n, seed)
u1 = max(hash_uniform(m, n, seed), 1e-12);
u2 = hash_uniform(m, n, seed + 1);
z = sqrt(-2 * log(u1)) .* cos(2 * pi * u2);
end
