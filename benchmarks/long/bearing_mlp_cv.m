function [out, model] = bearing_mlp_cv(nSamples, nHidden, nFolds, cfg)
% BEARING_MLP_CV  Cross-validated neural net for bearing fault diagnosis.
% args: {240, 10, 4}
%
% Classes: 1 healthy, 2 outer race, 3 inner race, 4 imbalance.
% Simulates accelerometer records, extracts the usual condition indicators,
% picks the weight decay of a small MLP by stratified k-fold CV, calibrates
% it on the out-of-fold logits and scores it on a held-out test set, with
% shrinkage LDA and k-NN as baselines.
%
%   nSamples  number of records
%   nHidden   hidden layer width(s), e.g. 16 or [16 8]
%   nFolds    number of folds (default 5)
%   cfg       overrides for any of the fields of def below
%
% Imputation, scaling and PCA are fitted inside each fold. (An earlier
% version fitted them once on everything and looked too good.)

def.lambdas    = logspace(-3.5, -0.5, 4);
def.epochs     = 50;
def.batch      = 32;
def.lr         = 0.02;
def.optimizer  = 'adam';
def.activation = 'tanh';
def.smoothing  = 0.02;
def.patience   = 8;
def.keepVar    = 0.97;
def.testFrac   = 0.25;
def.nBoot      = 200;
def.seed       = 3;
def.verbose    = 1;
def.plots      = 0;

if nargin < 3, nFolds = 5; end
if ~exist('cfg', 'var'), cfg = struct; end
names = fieldnames(def);
for i = 1:numel(names)
    if ~isfield(cfg, names{i})
        cfg.(names{i}) = def.(names{i});
    end
end
if nFolds < 2
    error('Need at least 2 folds, got %d.', nFolds);
end
classNames = {'healthy', 'outer', 'inner', 'imbalance'};
K = length(classNames);

%% data
fs = 4096;
[sig, y, shaft] = simulate_records(nSamples, 512, fs, cfg.seed);
X = [];
for n = 1:nSamples
    X(n,:) = indicators(sig(:,n), fs, shaft(n));
end
clear sig

% the logger drops values now and then
X(prand(size(X), cfg.seed + 40) < 0.02) = NaN;
bad = sum(isnan(X), 2) > 2;
X(bad,:) = [];
y(bad) = [];

part = stratified_folds(y, round(1/cfg.testFrac), cfg.seed + 50);
Xte = X(part == 1,:);  yte = y(part == 1);
X   = X(part ~= 1,:);  y   = y(part ~= 1);
[N, nFeat] = size(X);
if cfg.verbose
    fprintf('%d train / %d test, %d features, %d dropped\n', N, numel(yte), nFeat, nnz(bad));
    fprintf('class counts: %s\n', num2str(accumarray(y, 1)'));
end

%% cross-validation
fold = stratified_folds(y, nFolds, cfg.seed + 60);
nL = numel(cfg.lambdas);
cvLoss = zeros(nFolds, nL);
cvAcc = zeros(nFolds, nL);
oof = zeros(N, K, nL);
baseAcc = [];
for f = 1:nFolds
    va = fold == f;
    pp = fit_preproc(X(~va,:), cfg.keepVar);
    Ztr = apply_preproc(pp, X(~va,:));
    Zva = apply_preproc(pp, X(va,:));
    for l = 1:nL
        net = init_net([size(Ztr,2) nHidden K], cfg.activation, cfg.seed + 100*f);
        [net, hist] = train_net(net, Ztr, y(~va), cfg.lambdas(l), cfg, Zva, y(va));
        logits = forward(net, Zva);
        oof(va,:,l) = logits;
        cvLoss(f,l) = xent(softmax_rows(logits), y(va));
        cvAcc(f,l) = mean(argmax(logits) == y(va));
        stopEpoch(f,l) = hist.best;
        if cfg.verbose > 1
            fprintf('  fold %d lambda %.1e: loss %.3f, epoch %d\n', f, cfg.lambdas(l), cvLoss(f,l), hist.best);
        end
    end
    accLda = mean(lda_predict(Ztr, y(~va), Zva, K, 0.1) == y(va));
    accKnn = mean(knn_predict(Ztr, y(~va), Zva, K, 7) == y(va));
    baseAcc = [baseAcc; accLda accKnn];
end

% one-standard-error rule: the strongest decay that is as good as the best
mu = mean(cvLoss);
se = std(cvLoss) / sqrt(nFolds);
[best, ib] = min(mu);
pick = find(mu <= best + se(ib), 1, 'last');
if cfg.verbose
    for l = 1:nL
        mark = '';
        if l == pick, mark = '  <--'; end
        fprintf('lambda %8.2e  loss %.3f +- %.3f  acc %5.1f%%%s\n', ...
            cfg.lambdas(l), mu(l), se(l), 100*mean(cvAcc(:,l)), mark);
    end
    fprintf('baselines: LDA %.1f%%, 7-NN %.1f%%\n', 100*mean(baseAcc));
end

%% refit on all the training data and test
cfg.epochs = max(10, ceil(median(stopEpoch(:,pick))));
pp = fit_preproc(X, cfg.keepVar);
Z = apply_preproc(pp, X);
net = init_net([size(Z,2) nHidden K], cfg.activation, cfg.seed);
gerr = gradient_check(net, Z(1:10,:), y(1:10), cfg.lambdas(pick));
if gerr > 1e-5
    warning('backprop and finite differences disagree (%g)', gerr);
end
[net, hist] = train_net(net, Z, y, cfg.lambdas(pick), cfg);
T = fit_temperature(oof(:,:,pick), y);

predict = @(A) softmax_rows(forward(net, apply_preproc(pp, A)) / T);
P = predict(Xte);
test = score(P, yte, K);

% bootstrap interval of the accuracy
nTe = length(yte);
hit = double(argmax(P) == yte);
boot = sort(mean(hit(1 + floor(nTe * prand([nTe cfg.nBoot], cfg.seed + 70)))));
test.accCI = boot(max(1, round([0.025 0.975] * cfg.nBoot)));

% permutation importance
imp = zeros(3, nFeat);
for j = 1:nFeat
    for rep = 1:3
        Xp = Xte;
        Xp(:,j) = Xte(shuffle(nTe, cfg.seed + 10*j + rep), j);
        imp(rep,j) = xent(predict(Xp), yte) - test.logloss;
    end
end
imp = mean(imp, 1);

if cfg.verbose
    fprintf('\ntest accuracy %.3f [%.3f %.3f], kappa %.3f, ECE %.3f, T = %.2f\n', ...
        test.acc, test.accCI, test.kappa, test.ece, T);
    for k = 1:K
        fprintf('%-10s', classNames{k});
        fprintf('%4d', test.confusion(k,:));
        fprintf('   F1 %.2f  AUC %.3f\n', test.f1(k), test.auc(k));
    end
    [~, rank] = sort(imp, 'descend');
    disp(['most useful features: ' num2str(rank(1:4))]);
end

out.cv.loss = cvLoss;
out.cv.acc = cvAcc;
out.cv.stopEpoch = stopEpoch;
out.cv.baselines = baseAcc;
out.lambda = cfg.lambdas(pick);
out.test = test;
out.prob = P;
out.importance = imp;
out.trainLoss = hist.train;
if nargout > 1
    model.pre = pp;
    model.theta = pack(net.W, net.b);
    model.temperature = T;
end

if cfg.plots
    subplot(1,2,1); errorbar(log10(cfg.lambdas), mu, se, 'o-');
    xlabel('log_{10} \lambda'); ylabel('CV log loss');
    subplot(1,2,2); imagesc(test.confusion); axis square; colorbar
end


%==========================================================================
function [sig, y, shaft] = simulate_records(n, len, fs, seed)
% Shaft harmonics plus noise; race faults add impacts that ring a resonance.
t = (0:len-1)' / fs;
u = prand([n 5], seed);
y = 1 + sum(u(:,1) > cumsum([0.34 0.24 0.22]), 2);
shaft = 24 + 12*u(:,2);
sig = filter(1, [1 -0.4], 0.45 * prandn([len n], seed + 1));
for i = 1:n
    sev = 0.15 + u(i,3);
    ph = 2*pi*(shaft(i)*t + u(i,4));
    a1 = 0.3 + 0.4*u(i,5);
    if y(i) == 4
        a1 = a1 + 0.6*sev;
    elseif y(i) > 1
        order = 3.57;                       % BPFO
        if y(i) == 3, order = 5.43; end     % BPFI
        at = 1 + floor((u(i,4):len*order*shaft(i)/fs) * fs / (order*shaft(i)));
        at(at > len) = [];
        kicks = zeros(len, 1);
        kicks(at) = 2*sev;
        if y(i) == 3
            kicks = kicks .* (1 + 0.6*cos(ph));     % through the load zone
        end
        w0 = 2*pi*(1100 + 200*u(i,5)) / fs;
        sig(:,i) = sig(:,i) + filter(1, [1, -2*0.85*cos(w0), 0.85^2], kicks);
    end
    sig(:,i) = sig(:,i) + a1*sin(ph) + 0.15*sin(2*ph + 1);
end


function v = indicators(x, fs, shaft)
% Time domain statistics, band energies and envelope spectrum lines.
n = numel(x);
x = x - mean(x);
rms = sqrt(mean(x.^2));
v = [log(rms), mean(x.^3)/rms^3, log(mean(x.^4)/rms^4), max(abs(x))/rms];

win = 0.5 - 0.5*cos(2*pi*(0:n-1)'/n);
S = abs(fft(x .* win)).^2;
S = S(1:n/2);
f = (0:n/2-1)' * fs/n;
edges = [0 60 250 800 1500 fs/2];
for b = 1:length(edges)-1
    v(end+1) = log(sum(S(f >= edges(b) & f < edges(b+1))));
end
p = S / sum(S);
v = [v, f'*p/1000, -sum(p .* log2(p + eps))];

% demodulate around the resonance
F = fft(x);
keep = find(f > 800 & f < 1600);
A = zeros(n, 1);
A(keep) = 2*F(keep);
env = abs(ifft(A));
E = abs(fft((env - mean(env)) .* win, 2*n));
E = E(1:n/2);
for order = [1 3.57 5.43 7.14 10.86]
    near = abs(f/2 - order*shaft) < 7;
    v(end+1) = log(max(E(near)) / median(E));
end


function fold = stratified_folds(y, k, seed)
fold = zeros(size(y));
offset = 0;
for c = unique(y)'
    idx = find(y == c);
    idx = idx(shuffle(numel(idx), seed + c));
    fold(idx) = mod(offset + (0:numel(idx)-1), k) + 1;
    offset = offset + numel(idx);
end


function pp = fit_preproc(X, keepVar)
% median imputation, z-scores, PCA
for j = 1:size(X,2)
    miss = isnan(X(:,j));
    pp.fill(j) = median(X(~miss,j));
    X(miss,j) = pp.fill(j);
end
pp.mu = mean(X);
pp.sd = std(X);
pp.sd(pp.sd < 1e-12) = 1;
[V, L] = eig(cov((X - pp.mu) ./ pp.sd));
[ev, ix] = sort(diag(L), 'descend');
nc = find(cumsum(ev) / sum(ev) >= keepVar, 1);
V = V(:, ix(1:nc));
% the sign of an eigenvector is arbitrary: make the largest loading positive
[~, big] = max(abs(V));
pp.V = V .* sign(V(sub2ind(size(V), big, 1:nc)));


function Z = apply_preproc(pp, X)
[r, c] = find(isnan(X));
X(sub2ind(size(X), r, c)) = pp.fill(c);
Z = bsxfun(@rdivide, bsxfun(@minus, X, pp.mu), pp.sd) * pp.V;


%==========================================================================
function net = init_net(sizes, activation, seed)
net.act = activation;
net.W = cell(1, numel(sizes)-1);
net.b = cell(1, numel(sizes)-1);
for l = 1:numel(sizes)-1
    lim = sqrt(6 / (sizes(l) + sizes(l+1)));        % Glorot
    net.W{l} = lim * (2*prand(sizes(l:l+1), seed + l) - 1);
    net.b{l} = zeros(1, sizes(l+1));
end


function [a, acts] = forward(net, a)
L = numel(net.W);
acts = cell(1, L);
for l = 1:L
    acts{l} = a;
    a = a*net.W{l} + net.b{l};
    if l == L, break; end
    switch net.act
        case 'tanh'
            a = tanh(a);
        case 'relu'
            a = max(a, 0);
        otherwise
            error('Unknown activation: %s', net.act);
    end
end


function [J, grad] = cost_grad(net, X, Y, lambda)
[logits, acts] = forward(net, X);
P = softmax_rows(logits);
m = size(X, 1);
J = -sum(sum(Y .* log(P))) / m + lambda/2 * sum(cellfun(@(w) sum(w(:).^2), net.W));
if nargout < 2, return; end

delta = (P - Y) / m;
for l = numel(net.W):-1:1
    gW{l} = acts{l}' * delta + lambda * net.W{l};
    gb{l} = sum(delta, 1);
    if l > 1 && strcmp(net.act, 'tanh')
        delta = (delta * net.W{l}') .* (1 - acts{l}.^2);
    elseif l > 1
        delta = (delta * net.W{l}') .* (acts{l} > 0);
    end
end
grad = pack(gW, gb);


function [net, hist] = train_net(net, X, y, lambda, cfg, Xva, yva)
% Mini-batch training, with early stopping if a validation set is given.
useVal = nargin > 5;
n = size(X, 1);
K = numel(net.b{end});
Y = (1 - cfg.smoothing) * onehot(y, K) + cfg.smoothing / K;

theta = pack(net.W, net.b);
m = 0; v = 0; step = 0;
hist.train = [];
hist.val = [];
hist.best = cfg.epochs;
bestLoss = inf;
for epoch = 1:cfg.epochs
    lr = cfg.lr / (1 + 0.05*(epoch - 1));
    % lr = cfg.lr * 0.5^floor(epoch/15);
    perm = shuffle(n, cfg.seed + 1000 + epoch);
    total = 0;
    for s = 1:cfg.batch:n
        idx = perm(s:min(s + cfg.batch - 1, n));
        [J, g] = cost_grad(net, X(idx,:), Y(idx,:), lambda);
        if norm(g) > 5, g = 5 * g / norm(g); end
        step = step + 1;
        if strcmpi(cfg.optimizer, 'adam')
            m = 0.9*m + 0.1*g;
            v = 0.999*v + 0.001*g.^2;
            theta = theta - lr * (m / (1 - 0.9^step)) ./ (sqrt(v / (1 - 0.999^step)) + 1e-8);
        else
            m = 0.9*m - lr*g;               % plain momentum
            theta = theta + m;
        end
        net = unpack(net, theta);
        total = total + J * numel(idx);
    end
    hist.train(epoch) = total / n;

    if useVal
        hist.val(epoch) = xent(softmax_rows(forward(net, Xva)), yva);
        if hist.val(epoch) < bestLoss - 1e-4
            bestLoss = hist.val(epoch);
            bestTheta = theta;
            hist.best = epoch;
        elseif epoch - hist.best >= cfg.patience
            break
        end
    end
end
if useVal, net = unpack(net, bestTheta); end


function err = gradient_check(net, X, y, lambda)
Y = onehot(y, numel(net.b{end}));
theta = pack(net.W, net.b);
[~, g] = cost_grad(net, X, Y, lambda);
h = 1e-5;
err = 0;
for i = 1:7:numel(theta)
    e = zeros(size(theta));
    e(i) = h;
    diff = cost_grad(unpack(net, theta + e), X, Y, lambda) - ...
           cost_grad(unpack(net, theta - e), X, Y, lambda);
    err = max(err, abs(diff/(2*h) - g(i)));
end


function theta = pack(W, b)
theta = [];
for l = 1:length(W)
    theta = [theta; W{l}(:); b{l}(:)];
end


function net = unpack(net, theta)
p = 0;
for l = 1:length(net.W)
    [r, c] = size(net.W{l});
    net.W{l} = reshape(theta(p+1:p+r*c), r, c);
    net.b{l} = theta(p + r*c + (1:c))';
    p = p + (r + 1)*c;
end


function T = fit_temperature(logits, y)
% Newton on the inverse temperature; the log loss is convex in it.
own = logits(sub2ind(size(logits), (1:numel(y))', y));
beta = 1;
for it = 1:30
    P = softmax_rows(beta * logits);
    m1 = sum(P .* logits, 2);
    d = mean(m1 - own) / mean(sum(P .* logits.^2, 2) - m1.^2);
    beta = min(max(beta - d, beta/2), 10);
    if abs(d) < 1e-10, break, end
end
T = 1 / beta;


%==========================================================================
function pred = lda_predict(X, y, Xq, K, gamma)
d = size(X, 2);
M = zeros(K, d);
for k = 1:K
    M(k,:) = mean(X(y == k,:), 1);
    prior(k) = mean(y == k);
end
R = X - M(y,:);
Sw = R'*R / (length(y) - K);
Sw = (1 - gamma)*Sw + gamma*trace(Sw)/d*eye(d);
A = Sw \ M';
pred = argmax(Xq*A - 0.5*sum(M' .* A) + log(prior));


function pred = knn_predict(X, y, Xq, K, k)
% votes are weighted by distance, which also gets rid of ties
D2 = sum(Xq.^2, 2) + sum(X.^2, 2)' - 2*Xq*X';
[D2, nb] = sort(D2, 2);
votes = zeros(size(Xq,1), K);
for i = 1:size(Xq,1)
    for j = 1:k
        c = y(nb(i,j));
        votes(i,c) = votes(i,c) + 1 / (0.1 + sqrt(max(D2(i,j), 0)));
    end
end
pred = argmax(votes);


function s = score(P, y, K)
[conf, pred] = max(P, [], 2);
n = numel(y);
C = accumarray([y pred], 1, [K K]);
s.confusion = C;
s.acc = trace(C) / n;
s.f1 = 2*diag(C)' ./ max(sum(C,1) + sum(C,2)', 1);
chance = sum(C,1) * sum(C,2) / n^2;
s.kappa = (s.acc - chance) / (1 - chance);
s.logloss = xent(P, y);
s.brier = mean(sum((P - onehot(y, K)).^2, 2));

% one against the rest, area under the ROC curve
for k = 1:K
    [~, o] = sort(P(:,k), 'descend');
    pos = y(o) == k;
    s.auc(k) = trapz([0; cumsum(~pos)] / sum(~pos), [0; cumsum(pos)] / sum(pos));
end

% expected calibration error, 8 bins
bin = min(floor(8*conf) + 1, 8);
s.ece = 0;
for b = 1:8
    in = bin == b;
    if any(in)
        s.ece = s.ece + mean(in) * abs(mean(pred(in) == y(in)) - mean(conf(in)));
    end
end


function P = softmax_rows(A)
P = exp(A - max(A, [], 2));
P = P ./ sum(P, 2);

function L = xent(P, y)
L = -mean(log(max(P((y - 1)*size(P,1) + (1:numel(y))'), 1e-15)));

function Y = onehot(y, K)
I = eye(K);
Y = I(y,:);

function k = argmax(A)
[~, k] = max(A, [], 2);

function p = shuffle(n, seed)
[~, p] = sort(prand([n 1], seed));

function u = prand(sz, seed)
% sine hash in place of rand: the same splits on every machine
k = (1:prod(sz))';
u = reshape(mod(9631.417 * sin(k .* (mod(k, 1021) + 2*seed + 1) + 613*seed), 1), sz);

function z = prandn(sz, seed)
z = sqrt(2) * erfinv(0.99998 * (2*prand(sz, seed) - 1));
