function [ber, stats] = ofdm_link_sim(nFrames, snrdB, bitsPerSym, prm)
%OFDM_LINK_SIM Coded OFDM packet link over a multipath fading channel.
% args: {5, [6 12 18], 4}
%
%   [BER, STATS] = OFDM_LINK_SIM(NFRAMES, SNRDB, BITSPERSYM, PRM)
%
%   Loosely 802.11a: 64 subcarriers, 48 data + 4 pilots, CRC-16, scrambler,
%   K=7 convolutional code with puncturing, block interleaver, Gray QAM.
%   Impairments: PA compression, Rayleigh multipath with slow Doppler,
%   unknown delay, carrier offset, phase noise, AWGN and a finite ADC.
%   The receiver synchronises, estimates the channel in several ways and
%   runs a soft Viterbi decoder on each, so that they can be compared.
%
%   BER is numel(SNRDB) x numel(PRM.estimators). Needs no toolboxes.

if nargin < 2, snrdB = 0:4:24; end
if nargin < 3, bitsPerSym = 2; end
if nargin < 4, prm = []; end

prm = setdefault(prm, 'nSym', 6);            % data symbols per frame
prm = setdefault(prm, 'rate', '2/3');
prm = setdefault(prm, 'estimators', {'ls', 'dft', 'mmse'});
prm = setdefault(prm, 'tauRms', 1.6);        % samples
prm = setdefault(prm, 'nTaps', 8);
prm = setdefault(prm, 'doppler', 200);       % Hz
prm = setdefault(prm, 'cfoMax', 0.35);       % subcarrier spacings
prm = setdefault(prm, 'linewidth', 150);     % Hz
prm = setdefault(prm, 'backoff', 8);         % dB
prm = setdefault(prm, 'adcBits', 9);
prm = setdefault(prm, 'maxErrors', 2000);
prm = setdefault(prm, 'quiet', false);
prm = setdefault(prm, 'show', false);

if ~any(bitsPerSym == [2 4 6])
    error('ofdm_link_sim:mod', 'bitsPerSym must be 2, 4 or 6 (got %g)', bitsPerSym);
end

sys = build_system(bitsPerSym, prm);
trel = build_trellis(7, [91 121]);           % 133, 171 octal
nEst = numel(prm.estimators);
nSnr = length(snrdB);

if ~prm.quiet
    fprintf('%d-QAM, rate %s, %d payload bits per frame, %.1f Mbit/s\n', ...
        2^bitsPerSym, prm.rate, sys.nPayload, sys.mbps);
end

ber    = zeros(nSnr, nEst);
rawBer = zeros(nSnr, nEst);
per    = zeros(nSnr, nEst);
mse    = zeros(nSnr, nEst);
evm    = zeros(nSnr, nEst);
syncLog = [];
papr = [];

for is = 1:nSnr
    bitErr = zeros(1, nEst);
    fr = 0;
    while fr < nFrames && min(bitErr) < prm.maxErrors
        fr = fr + 1;
        seed = 20*fr;        % the same data and channels at every SNR

        % ---- transmitter ----
        payload = double(urand(sys.nPayload, seed) > 0.5);
        msg = [payload; crc16(payload)];
        msg = double(xor(msg, sys.scrambler));
        coded = conv_encode([msg; zeros(trel.K-1, 1)], trel);
        coded = reshape(coded(sys.keep), sys.nCbps, []);
        coded = coded(sys.perm, :);
        txSym = reshape(qam_map(coded(:), sys), sys.nData, prm.nSym);
        tx = ofdm_modulate(txSym, sys);
        if is == 1
            papr(end+1) = 10*log10(max(abs(tx).^2) / mean(abs(tx).^2));
        end
        tx = rapp_pa(tx, prm.backoff, 3);

        % ---- channel ----
        [rx, chan] = fading_channel(tx, snrdB(is), sys, prm, seed);
        rx = adc(rx, prm.adcBits);

        % ---- receiver ----
        [start, cfo, rx] = synchronise(rx, sys);
        [Yt, Y] = ofdm_demodulate(rx, start, sys, prm.nSym);
        Hls = mean(Yt, 2) ./ sys.ltf;
        N0 = mean(abs(Yt(:,1) - Yt(:,2)).^2) / 2;
        snrEst = 10*log10(max(mean(abs(Hls).^2) / N0 - 0.5, 1e-3));
        syncLog = [syncLog; is, start - chan.start, cfo - chan.cfo, snrEst]; %#ok

        % true response as seen through our FFT window, for the MSE only
        lag = (0:prm.nTaps-1) + chan.start - start;
        Htrue = exp(-2j*pi * sys.k * lag / sys.N) * chan.h;

        for ie = 1:nEst
            H = estimate_channel(Hls, N0/2, sys, prm.estimators{ie});
            g = (Htrue' * H) / (Htrue' * Htrue);      % AGC and common phase
            mse(is,ie) = mse(is,ie) + norm(H/g - Htrue)^2 / norm(Htrue)^2;

            [Z, gain] = equalise(Y, H, sys);
            evm(is,ie) = evm(is,ie) + sum(gain' * abs(Z - txSym).^2) / (sum(gain) * prm.nSym);

            llr = qam_llr(Z(:), repmat(gain / N0, prm.nSym, 1), sys);
            llr = reshape(llr, sys.nCbps, []);
            rawBer(is,ie) = rawBer(is,ie) + mean((llr(:) < 0) ~= coded(:));

            llr(sys.perm, :) = llr;                   % de-interleave
            soft = zeros(size(sys.keep));             % punctured bits stay 0
            soft(sys.keep) = llr(:);
            dec = viterbi(soft, trel);
            dec = xor(dec(1:end-trel.K+1), sys.scrambler);

            bitErr(ie) = bitErr(ie) + sum(dec(1:sys.nPayload) ~= payload);
            if ~isequal(crc16(dec(1:sys.nPayload)), double(dec(end-15:end)))
                per(is,ie) = per(is,ie) + 1;
            end
        end
    end

    ber(is,:)    = bitErr / (fr * sys.nPayload);
    rawBer(is,:) = rawBer(is,:) / fr;
    per(is,:)    = per(is,:) / fr;
    mse(is,:)    = 10*log10(mse(is,:) / fr);
    evm(is,:)    = 10*log10(evm(is,:) / fr);
    framesRun(is) = fr;

    if ~prm.quiet
        for ie = 1:nEst
            fprintf('%5.1f dB  %-5s MSE %6.1f dB  raw %.4f  BER %.2e  PER %.2f\n', snrdB(is), ...
                upper(prm.estimators{ie}), mse(is,ie), rawBer(is,ie), ber(is,ie), per(is,ie));
        end
    end
end

%% Summary
stats.snrdB = snrdB;
stats.frames = framesRun;
stats.rawBer = rawBer;
stats.per = per;
stats.mse_dB = mse;
stats.evm_dB = evm;
stats.goodput = sys.mbps * (1 - per);
stats.papr = sort(papr);
for is = 1:nSnr
    rows = syncLog(syncLog(:,1) == is, 2:end);
    stats.sync.timing(is) = median(rows(:,1));
    stats.sync.cfoRms(is) = sqrt(mean(rows(:,2).^2));
    stats.sync.snr(is) = mean(rows(:,3));
end

% uncoded Gray QAM on flat Rayleigh, nearest neighbours only
M = 2^bitsPerSym;
c = 1.5 * 10.^(snrdB(:)/10) / (M - 1);
stats.theory = 2 * (1 - 1/sqrt(M)) / bitsPerSym * (1 - sqrt(c ./ (1 + c)));

% slope of the raw BER curve; should be near 1 (no diversity before decoding)
ok = rawBer(:,end) > 0;
stats.diversity = NaN;
if nnz(ok) >= 2
    s = snrdB(:);
    p = polyfit(s(ok)/10, log10(rawBer(ok,end)), 1);
    stats.diversity = -p(1);
end
[stats.psd, stats.aclr] = tx_spectrum(txSym, sys, prm.backoff);

if ~prm.quiet
    fprintf('median PAPR %.1f dB, ACLR %.1f dB, raw slope %.2f\n', ...
        median(papr), stats.aclr, stats.diversity);
end
if prm.show
    figure(1); clf
    semilogy(snrdB, max(ber, 1e-6), 'o-', snrdB, stats.theory, 'k--');
    legend([prm.estimators, {'uncoded'}]);
    xlabel('SNR (dB)'); ylabel('BER');
    figure(2); plot(real(Z(:)), imag(Z(:)), '.'); axis equal
end
end

function s = setdefault(s, name, value)
if ~isfield(s, name)
    s.(name) = value;
end
end

%% ------------------------------------------------------------------ set-up
function sys = build_system(m, prm)
sys.N = 64;
sys.cp = 16;
sys.fs = 20e6;
sys.k = [-26:-1 1:26]';
sys.bin = mod(sys.k, sys.N) + 1;
sys.iPilot = find(ismember(sys.k, [-21 -7 7 21]));
sys.iData = setdiff((1:numel(sys.k))', sys.iPilot);
sys.nData = numel(sys.iData);
sys.scale = sys.N / sqrt(numel(sys.k));      % unit power in the time domain

% Gray labelled PAM, the same on both rails
sys.m = m;
L = 2^(m/2);
sys.levels = (2*(0:L-1) - L + 1) / sqrt(2*(L^2 - 1)/3);
gray = bitxor(0:L-1, bitshift(0:L-1, -1));
sys.labels = dec2bin(gray, m/2) - '0';
sys.lut(gray + 1) = sys.levels;

switch prm.rate
    case '1/2', pat = [1 1];
    case '2/3', pat = [1 1 1 0];
    case '3/4', pat = [1 1 1 0 0 1];
    otherwise
        error('ofdm_link_sim:rate', 'unsupported code rate %s', prm.rate);
end
sys.nCbps = sys.nData * m;
nPeriods = sys.nCbps * prm.nSym / sum(pat);
sys.keep = logical(repmat(pat(:), nPeriods, 1));
sys.nPayload = numel(sys.keep)/2 - 6 - 16;
sys.mbps = sys.nPayload / ((prm.nSym + 4) * (sys.N + sys.cp) / sys.fs) / 1e6;

% two-step interleaver: across subcarriers, then across bit positions
n = sys.nCbps;
for k = 0:n-1
    i = n/16 * mod(k, 16) + floor(k/16);
    j = m/2 * floor(i/(m/2)) + mod(i + n - floor(16*i/n), m/2);
    sys.perm(j+1) = k + 1;
end

sys.scrambler = lfsr(sys.nPayload + 16, [1 0 1 1 1 0 1]);
polarity = 1 - 2*lfsr(prm.nSym, ones(1,7));
sys.pilots = [1; 1; 1; -1] * polarity';

% Preamble. Chirps rather than the standard's sequences, for their low PAPR.
sys.ltf = exp(1i*pi * (0:51)'.^2 / 52);
stf = zeros(size(sys.k));
stf(mod(sys.k, 4) == 0) = sqrt(52/12) * exp(1i*pi * (0:11)'.^2 / 12);
short = to_time(stf, sys);
sys.long = to_time(sys.ltf, sys);
sys.preamble = [repmat(short(1:16), 10, 1); sys.long(33:64); sys.long; sys.long];
end

function out = lfsr(n, reg)
% x^7 + x^4 + 1
out = zeros(n, 1);
for i = 1:n
    out(i) = mod(reg(4) + reg(7), 2);
    reg = [out(i) reg(1:6)];
end
end

function trel = build_trellis(K, gens)
% The newest bit is the MSB of the state. For each state we keep its two
% predecessors and the antipodal code bits on those branches.
nS = 2^(K-1);
trel.K = K;
trel.taps = [bitget(gens(1), K:-1:1); bitget(gens(2), K:-1:1)];
trel.prev = zeros(nS, 2);
trel.out = zeros(nS, 2, 2);
for s = 0:nS-1
    for b = 0:1
        reg = 2*s + b;
        trel.prev(s+1, b+1) = bitand(reg, nS-1) + 1;
        trel.out(s+1, :, b+1) = 1 - 2*mod(bitget(reg, K:-1:1) * trel.taps', 2);
    end
end
end

%% ------------------------------------------------------------- transmitter
function r = crc16(bits)
% CCITT polynomial 0x1021, register preset to ones
reg = uint16(65535);
poly = uint16(hex2dec('1021'));
for n = 1:length(bits)
    top = reg >= 32768;
    reg = bitshift(reg, 1);
    if top ~= bits(n)
        reg = bitxor(reg, poly);
    end
end
r = double(bitget(reg, 16:-1:1))';
end

function c = conv_encode(u, trel)
c = [filter(trel.taps(1,:), 1, u), filter(trel.taps(2,:), 1, u)].';
c = mod(c(:), 2);
end

function s = qam_map(bits, sys)
h = sys.m / 2;
v = 2.^(h-1:-1:0) * reshape(bits, h, []);
a = sys.lut(v + 1);
s = complex(a(1:2:end), a(2:2:end)).';
end

function x = to_time(X, sys)
F = zeros(sys.N, size(X, 2));
F(sys.bin, :) = X;
x = ifft(F) * sys.scale;
end

function tx = ofdm_modulate(sym, sys)
X(sys.iData, :) = sym;
X(sys.iPilot, :) = sys.pilots;
x = to_time(X, sys);
x = x([end-sys.cp+1:end, 1:end], :);
tx = [sys.preamble; x(:)];
end

function y = rapp_pa(x, backoff, p)
sat = 10^(backoff/20);
y = x ./ (1 + (abs(x)/sat).^(2*p)).^(1/(2*p));
end

function [psd, aclr] = tx_spectrum(sym, sys, backoff)
% Welch spectrum of one frame after the PA, four times oversampled.
os = 4;
x = ofdm_modulate(sym, sys);
n = length(x);
X = fft(x);
x = os * ifft([X(1:n/2); zeros((os-1)*n, 1); X(n/2+1:end)]);
x = rapp_pa(x, backoff, 3);

nfft = 128;
w = 0.54 - 0.46*cos(2*pi*(0:nfft-1)' / (nfft-1));
psd = 0;
starts = 1:nfft/2:length(x)-nfft+1;
for s = starts
    psd = psd + abs(fft(w .* x(s:s+nfft-1))).^2;
end
psd = fftshift(psd) / (numel(starts) * sum(w.^2));
f = (-nfft/2:nfft/2-1)' / nfft * os;         % in channel widths
aclr = 10*log10(sum(psd(abs(f) < 0.45)) / sum(psd(abs(f - 1) < 0.45)));
psd = 10*log10(psd);
end

%% ----------------------------------------------------------------- channel
function [y, chan] = fading_channel(x, snr, sys, prm, seed)
% Tapped delay line with an exponential profile, sum-of-sinusoids fading.
delay = 20 + floor(40 * urand(1, seed + 1));
x = [zeros(delay, 1); x];
x(end + 100) = 0;
n = length(x);
t = (0:n-1)' / sys.fs;

pdp = exp(-(0:prm.nTaps-1) / prm.tauRms);
pdp = pdp / sum(pdp);
nOsc = 12;
aoa = 2*pi * reshape(urand(nOsc*prm.nTaps, seed + 2), nOsc, []);
phi = 2*pi * reshape(urand(nOsc*prm.nTaps, seed + 3), nOsc, []);

chan.start = delay + 193;                    % first long training symbol
y = zeros(n, 1);
for l = 1:prm.nTaps
    h = 0;
    for o = 1:nOsc
        h = h + exp(1i * (2*pi*prm.doppler*cos(aoa(o,l))*t + phi(o,l)));
    end
    h = h * sqrt(pdp(l) / nOsc);
    y(l:end) = y(l:end) + h(l:end) .* x(1:end-l+1);
    chan.h(l,1) = h(chan.start + sys.N);
end

chan.cfo = prm.cfoMax * (2*urand(1, seed + 4) - 1);
wander = cumsum(sqrt(4*pi*prm.linewidth/sys.fs) * real(cnoise(n, seed + 5)));
y = y .* exp(1i * (2*pi*chan.cfo*(0:n-1)'/sys.N + wander));

% SNR is per used subcarrier
sigma2 = 10^(-snr/10) * sys.N / numel(sys.k);
y = y + sqrt(sigma2) * cnoise(n, seed + 7);
end

function y = adc(x, nBits)
% ideal AGC to 12 dB below full scale, then a mid-rise quantiser
x = x / (4 * sqrt(mean(abs(x).^2) / 2));
top = 2^(nBits - 1);
q = @(v) (min(max(floor(v * top), -top), top - 1) + 0.5) / top;
y = q(real(x)) + 1i*q(imag(x));
end

%% ---------------------------------------------------------------- receiver
function [start, cfo, r] = synchronise(r, sys)
% Coarse timing and offset from the period of the short training field,
% then fine timing and offset from the two long symbols.
N = sys.N;
n = (0:length(r)-1)';
win = ones(144, 1);
P = conv(conj(r(1:300)) .* r(17:316), win, 'valid');
E = conv(abs(r(1:300)).^2 + abs(r(17:316)).^2, win, 'valid') / 2;
[~, d] = max(abs(P) ./ E);
cfo = angle(P(d)) * N / (2*pi*16);
r = r .* exp(-2i*pi*cfo*n/N);

cand = d + 192 + (-30:30);
metric = zeros(size(cand));
for c = 1:numel(cand)
    seg = reshape(r(cand(c) + (0:2*N-1)), N, 2);
    metric(c) = sum(abs(sys.long' * seg).^2);
end
% take the first path that matters, not the strongest, and back into the CP
[pk, ipk] = max(metric);
first = ipk;
for c = max(ipk - 6, 1):ipk
    if metric(c) > 0.25*pk
        first = c;
        break
    end
end
start = cand(first) - 3;

fine = angle(r(start:start+N-1)' * r(start+N:start+2*N-1)) / (2*pi);
r = r .* exp(-2i*pi*fine*n/N);
cfo = cfo + fine;
end

function [Yt, Y] = ofdm_demodulate(r, start, sys, nSym)
N = sys.N;
first = start + [0, N, 2*N + sys.cp + (0:nSym-1)*(N + sys.cp)];
idx = bsxfun(@plus, (0:N-1)', first);
if idx(end) > numel(r)
    r(idx(end)) = 0;         % locked very late; the frame is lost anyway
end
Y = fft(r(idx)) / sys.scale;
Yt = Y(sys.bin, 1:2);
Y = Y(sys.bin, 3:end);
end

function H = estimate_channel(Hls, nv, sys, method)
% nv is the noise variance on the least squares estimate.
switch method
    case 'ls'
        H = Hls;
    case 'dft'
        % project on responses no longer than the CP (a plain IFFT window
        % leaks badly because of the guard band)
        F = exp(-2i*pi * sys.k * (0:sys.cp-1) / sys.N);
        H = F * ((F'*F + 1e-2*eye(sys.cp)) \ (F'*Hls));
    case 'mmse'
        % assumed profile: exponential, starting about 3 samples in
        tau = 0:sys.cp-1;
        p = exp(-abs(tau - 3.5) ./ (1 + 1.5*(tau > 3)));
        p = p / sum(p) * mean(abs(Hls).^2);
        F = exp(-2i*pi * sys.k * tau / sys.N);
        R = F * diag(p) * F';
        H = R * ((R + nv*eye(length(Hls))) \ Hls);
    otherwise
        error('unknown estimator "%s"', method);
end
end

function [Z, gain] = equalise(Y, H, sys)
% Zero forcing, with the common phase of each symbol taken from the pilots.
ref = H(sys.iPilot) .* sys.pilots;
cpe = unwrap(angle(sum(conj(ref) .* Y(sys.iPilot, :), 1)));
if numel(cpe) > 2
    % four pilots are noisy, so lean on the straight line through them
    s = 1:numel(cpe);
    cpe = 0.4*cpe + 0.6*polyval(polyfit(s, cpe, 1), s);
end
Z = Y(sys.iData, :) ./ (H(sys.iData) * exp(1i*cpe));
gain = abs(H(sys.iData)).^2;
end

function llr = qam_llr(z, snr, sys)
% Max-log ratios, positive for a zero.
h = sys.m / 2;
llr = zeros(sys.m, numel(z));
rails = [real(z) imag(z)];
for q = 1:2
    d2 = (rails(:,q) - sys.levels).^2;
    for b = 1:h
        one = sys.labels(:,b) == 1;
        llr((q-1)*h + b, :) = snr .* (min(d2(:,one), [], 2) - min(d2(:,~one), [], 2));
    end
end
llr = llr(:);
end

function u = viterbi(soft, trel)
% Soft decision decoder for a trellis that starts and ends in state 0.
soft = reshape(soft, 2, []);
n = size(soft, 2);
nS = size(trel.prev, 1);
bm0 = trel.out(:,:,1) * soft;
bm1 = trel.out(:,:,2) * soft;
p0 = trel.prev(:,1);
p1 = trel.prev(:,2);

pm = [0; -Inf(nS-1, 1)];
took = false(nS, n);
for t = 1:n
    a = pm(p0) + bm0(:,t);
    b = pm(p1) + bm1(:,t);
    took(:,t) = b > a;
    pm = max(a, b);
end

u = zeros(n, 1);
s = 1;
for t = n:-1:1
    u(t) = s > nS/2;
    s = trel.prev(s, took(s,t) + 1);
end
end

%% ------------------------------------------------- repeatable random numbers
function u = urand(n, seed)
k = (1:n)' + 131*seed;
v = 24571.369 * sin(rem(k.^2 + 977*seed*k, 1000003));
u = v - floor(v);
end

function w = cnoise(n, seed)
% unit variance circular Gaussian
w = sqrt(-log(1 - 0.999999*urand(n, seed))) .* exp(2i*pi*urand(n, seed + 1));
end
