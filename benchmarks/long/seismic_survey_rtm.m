function [images, data, qc] = seismic_survey_rtm(nz, nx, nshots, cfg)
% SEISMIC_SURVEY_RTM  Model a 2-D marine line and depth-migrate it.
% args: {44, 64, 2}
%
% Constant-density acoustic finite differences over a faulted, layered model
% with a gas lens. The shot records are muted and filtered, then imaged by
% reverse-time migration and, for comparison, by Kirchhoff migration with
% eikonal traveltimes. A semblance scan on the middle shot is done as a check
% on the velocities.
%
% INPUT   nz, nx   model size in grid points (depth, distance)
%         nshots   number of shots, evenly spread along the line
%         cfg      optional settings, see below
% OUTPUT  images   rtm, kirchhoff, illumination and the two velocity models
%         data     processed gathers (time x receiver x shot) and geometry
%         qc       velocity picks, spectrum, seabed depths, image scores
%
% Units are m, s and m/s throughout.

if nargin < 3, nshots = 3; end
if nargin < 4, cfg = struct; end
if ~isfield(cfg,'dx'),       cfg.dx = 10;          end
if ~isfield(cfg,'f0'),       cfg.f0 = 20;          end
if ~isfield(cfg,'order'),    cfg.order = 8;        end
if ~isfield(cfg,'nb'),       cfg.nb = 20;          end   % sponge width
if ~isfield(cfg,'wavelet'),  cfg.wavelet = 'ricker'; end
if ~isfield(cfg,'snr'),      cfg.snr = 30;         end
if ~isfield(cfg,'skip'),     cfg.skip = 4;         end   % snapshot interval
if ~isfield(cfg,'maxangle'), cfg.maxangle = 55;    end
if ~isfield(cfg,'plot'),     cfg.plot = 0;         end

if nz < 30 || nx < 40
    error('Model must be at least 30 x 40, got %d x %d', nz, nx);
end
dx = cfg.dx;

%% Model
[vel, seabed] = build_model(nz, nx, dx);
vmig = 1./smooth2(1./vel, 4);            % smooth slowness, not velocity
vwater = vel(1,1);
vmin = min(vel(:));
vmax = max(vel(:));

coef = fd_coefficients(cfg.order);
dtmax = 2*dx/(vmax*sqrt(2*(abs(coef(1)) + 2*sum(abs(coef(2:end))))));
dt = floor(0.85*dtmax*1e4)/1e4;
tmax = 2.3*dx*sum(1./mean(vel,2)) + 2/cfg.f0;
nt = ceil(tmax/dt);
t = (0:nt-1)'*dt;

ppw = vmin/(2.5*cfg.f0*dx);
if ppw < 2.8
    warning('Only %.1f points per wavelength, expect dispersion', ppw);
end
fprintf('Model %d x %d, v = %.0f-%.0f m/s, dt = %.1f ms, %d steps\n', ...
    nz, nx, vmin, vmax, 1e3*dt, nt);

[wav, t0] = source_wavelet(cfg.wavelet, cfg.f0, t);

%% Geometry (fixed spread)
geom.iz = 2;
geom.rx = 2:2:nx-1;
sx = round(nx*((1:nshots) - 0.45)/nshots);
nrec = length(geom.rx);

Gtrue  = setup_grid(vel, dx, dt, cfg.nb, coef);
Gmig   = setup_grid(vmig, dx, dt, cfg.nb, coef);
Gwater = setup_grid(vwater*ones(nz,nx), dx, dt, cfg.nb, coef);

%% Modelling and processing
gathers = zeros(nt, nrec, nshots);
for is = 1:nshots
    shot(is).ix = sx(is);
    shot(is).offset = (geom.rx - sx(is))*dx;

    d = forward_model(Gtrue, wav, sx(is), geom, 0);
    d = d - forward_model(Gwater, wav, sx(is), geom, 0);     % direct wave

    amp = sqrt(mean(d(:).^2));
    d = d + amp/cfg.snr*sqrt(12)*(pseudo_random(nt, nrec, is) - 0.5);
    d(:, mod(7*is, nrec-4) + 3) = 0;                         % a dead channel

    [d, dead] = fix_dead_traces(d);
    d = bandpass_traces(d, dt, cfg.f0*[0.1 0.3 2.2 3]);
    d = top_mute(d, t, shot(is).offset, vwater, t0);
    gathers(:,:,is) = d;
    shot(is).rms = amp;
    fprintf('shot %2d at x = %5.0f m: rms %.3e, %d trace(s) repaired\n', ...
        is, (sx(is)-1)*dx, amp, numel(dead));
end

%% Reverse-time migration
rtm = zeros(nz,nx);
illum = zeros(nz,nx);
for is = 1:nshots
    [~, snaps] = forward_model(Gmig, wav, shot(is).ix, geom, cfg.skip);
    rtm = rtm + back_propagate(Gmig, gathers(:,:,is), geom, snaps, cfg.skip);
    illum = illum + sum(snaps.^2, 3);
end
clear snaps
rtm = rtm./(illum + 1e-3*max(illum(:)));
rtm = -4*del2(rtm);                      % takes out the backscatter

%% Kirchhoff migration
stations = unique([sx geom.rx]);
tt = traveltimes(1./vmig, dx, geom.iz, stations);
kirch = zeros(nz,nx);
for is = 1:nshots
    kirch = kirch + kirchhoff_shot(gathers(:,:,is), dt, t0, tt, stations, ...
        shot(is).ix, geom, cfg.maxangle);
end

% mute the acquisition footprint and scale both to unit peak
taper = min(max(((1:nz)' - 4)/3, 0), 1);
rtm = bsxfun(@times, rtm, taper);
kirch = bsxfun(@times, kirch, taper);
rtm = rtm/max(abs(rtm(:)));
kirch = kirch/max(abs(kirch(:)));

%% Quality control
mid = ceil(nshots/2);
vscan = 1300:40:2700;
near = abs(shot(mid).offset) <= 0.6*nz*dx;
S = semblance(gathers(:,near,mid), t, t0, shot(mid).offset(near), vscan);
picks = pick_velocities(S, t, vscan, 1.2/cfg.f0);
for k = 1:size(picks,1)
    fprintf('  t0 = %.3f s  vrms = %4.0f  vint = %4.0f\n', picks(k,1), picks(k,2), picks(k,4));
end

nfft = 2^nextpow2(nt);
spec = mean(abs(fft(reshape(gathers, nt, []), nfft)), 2);
spec = spec(1:nfft/2);
freq = (0:nfft/2-1)'/(nfft*dt);

% compare with the band-limited velocity perturbation
pert = (vel - vmig)./vmig;
pert = smooth2(pert, 0.6) - smooth2(pert, 1.6);
cols = round(0.15*nx):round(0.85*nx);
score = [similarity(rtm(:,cols), pert(:,cols)), similarity(kirch(:,cols), pert(:,cols))];

zpick = track_horizon(envelope(rtm(:,cols)), round(seabed(cols(1))/dx) + 1);
miss = (zpick - 1)*dx - seabed(cols);
fprintf('Centroid frequency %.1f Hz\n', sum(freq.*spec)/sum(spec));
fprintf('Correlation with model: RTM %.3f, Kirchhoff %.3f\n', score);
fprintf('Seabed mistie %.1f +/- %.1f m\n', mean(miss), std(miss));

images = struct('rtm', rtm, 'kirchhoff', kirch, 'illum', illum, 'vel', vel, 'vmig', vmig);
data.gathers = gathers;
data.t = t;
data.xs = ([shot.ix] - 1)*dx;
data.xr = (geom.rx - 1)*dx;
data.rms = [shot.rms];
qc.semblance = S;
qc.picks = picks;
qc.spectrum = [freq spec];
qc.seabed = (zpick - 1)*dx;
qc.score = score;

if cfg.plot
    x = (0:nx-1)*dx;  z = (0:nz-1)*dx;
    figure(1); clf
    subplot(2,2,1); imagesc(x, z, vel); colorbar; title('velocity')
    subplot(2,2,2); imagesc(data.xr, t, gathers(:,:,mid)); title(['shot ' num2str(mid)])
    subplot(2,2,3); imagesc(x, z, rtm, [-0.6 0.6]); title('RTM')
    subplot(2,2,4); imagesc(x, z, kirch, [-0.6 0.6]); title('Kirchhoff')
    drawnow
end
end

%--------------------------------------------------------------------------
function [v, seabed] = build_model(nz, nx, dx)
[X, Z] = meshgrid((0:nx-1)*dx, (0:nz-1)*dx);
W = X(1,end);  D = Z(end,1);
seabed = D*(0.213 + 0.027*sin(5.1*X(1,:)/W));

%         top/D  dip    fold   v0    gradient
layers = [0.41   0.05   0.03   2050  0.4
          0.62  -0.04   0.07   2450  0.3
          0.83   0.02   0.04   2950  0.2];

v = 1750 + 0.5*(Z - repmat(seabed, nz, 1));
throw = 0.063*D*(X > 0.64*W + 0.45*(Z - D/2));       % normal fault
for k = 1:size(layers,1)
    top = D*(layers(k,1) + layers(k,2)*(X/W - 0.5) ...
        - layers(k,3)*exp(-((X - 0.4*W)/(0.2*W)).^2)) + throw;
    below = Z >= top;
    v(below) = layers(k,4) + layers(k,5)*(Z(below) - top(below));
end

lens = ((X - 0.4*W)/(0.11*W)).^2 + ((Z - 0.63*D)/(0.045*D)).^2 < 1;
v(lens) = 0.78*v(lens);
v = v.*(1 + 0.04*smooth2(pseudo_random(nz, nx, 99) - 0.5, 1));
for ix = 1:nx
    v(Z(:,ix) < seabed(ix), ix) = 1500;
end
end

%--------------------------------------------------------------------------
function r = pseudo_random(m, n, seed)
s = 917.31*sin((1:m)'*17.137 + (1:n)*41.719 + seed*5.31);
r = s - floor(s);
end

%--------------------------------------------------------------------------
function B = smooth2(A, sigma)
h = ceil(2.5*sigma);
g = exp(-0.5*((-h:h)/sigma).^2);
g = g/sum(g);
B = conv2(g, g, extend(A, h), 'valid');
end

function B = extend(A, n)
[nz, nx] = size(A);
B = A([ones(1,n) 1:nz nz*ones(1,n)], [ones(1,n) 1:nx nx*ones(1,n)]);
end

%--------------------------------------------------------------------------
function c = fd_coefficients(order)
% Taylor weights of the centred second derivative, centre weight first
if mod(order,2), error('FD order must be even'); end
M = order/2;
for k = 1:M
    for m = 1:M
        A(k,m) = 2*m^(2*k)/factorial(2*k);
    end
end
c = A\[1; zeros(M-1,1)];
c = [-2*sum(c); c]';
end

%--------------------------------------------------------------------------
function [w, t0] = source_wavelet(kind, f0, t)
t0 = 1.1/f0;
a = pi*f0*(t - t0);
switch kind
    case 'ricker'
        w = (1 - 2*a.^2).*exp(-a.^2);
    case 'gabor'
        w = cos(2*a).*exp(-a.^2/2);
        w = w - mean(w);
    otherwise
        error('No such wavelet: %s', kind);
end
end

%--------------------------------------------------------------------------
function G = setup_grid(v, dx, dt, nb, coef)
% pad the model and build the damping layer (all four sides, no free surface)
[nz, nx] = size(v);
vp = extend(v, nb);
G.nb = nb;
G.coef = coef;
G.iz = nb + (1:nz);
G.ix = nb + (1:nx);
G.c2 = (vp*dt/dx).^2;

ramp = ((1:nb)/nb).^2;
dz = [fliplr(ramp) zeros(1,nz) ramp]';
dh = [fliplr(ramp) zeros(1,nx) ramp];
gamma = 1.5*vp/(nb*dx)*log(200).*(dz + dh)*dt;
G.a = 1./(1 + gamma);
G.b = 1 - gamma;
end

%--------------------------------------------------------------------------
function pn = wave_step(G, p, pm)
c = G.coef;
M = length(c) - 1;
iz = M+1:size(p,1)-M;
ix = M+1:size(p,2)-M;
L = 2*c(1)*p(iz,ix);
for m = 1:M
    L = L + c(m+1)*(p(iz-m,ix) + p(iz+m,ix) + p(iz,ix-m) + p(iz,ix+m));
end
lap = zeros(size(p));
lap(iz,ix) = L;
pn = G.a.*(2*p - G.b.*pm + G.c2.*lap);
end

%--------------------------------------------------------------------------
function [rec, snaps] = forward_model(G, wav, sx, geom, skip)
nt = numel(wav);
p = zeros(size(G.c2));
pm = p;
kz = geom.iz + G.nb;
ks = sx + G.nb;
rec = zeros(nt, numel(geom.rx));
if nargout > 1
    snaps = zeros(length(G.iz), length(G.ix), floor(nt/skip));
end
for it = 1:nt
    rec(it,:) = p(kz, geom.rx + G.nb);
    if nargout > 1 && rem(it,skip) == 0
        snaps(:,:,it/skip) = p(G.iz,G.ix);
    end
    pn = wave_step(G, p, pm);
    pn(kz,ks) = pn(kz,ks) + G.c2(kz,ks)*wav(it);
    pm = p;
    p = pn;
end
end

%--------------------------------------------------------------------------
function img = back_propagate(G, d, geom, snaps, skip)
% receiver wavefield, cross-correlated with the stored source wavefield
[nt, nrec] = size(d);
edge = min(1, min(1:nrec, nrec:-1:1)/4);
q = zeros(size(G.c2));
qp = q;
kz = geom.iz + G.nb;
kr = geom.rx + G.nb;
img = zeros(size(snaps,1), size(snaps,2));
for it = nt:-1:1
    if rem(it,skip) == 0
        img = img - snaps(:,:,it/skip).*q(G.iz,G.ix);
    end
    qn = wave_step(G, q, qp);
    qn(kz,kr) = qn(kz,kr) + G.c2(kz,kr).*edge.*d(it,:);
    qp = q;
    q = qn;
end
end

%--------------------------------------------------------------------------
function [d, dead] = fix_dead_traces(d)
e = sum(d.^2);
dead = find(e < 1e-6*median(e));
live = setdiff(1:size(d,2), dead);
for k = dead
    left = live(find(live < k, 1, 'last'));
    right = live(find(live > k, 1));
    d(:,k) = mean(d(:,[left right]), 2);
end
end

%--------------------------------------------------------------------------
function d = bandpass_traces(d, dt, corners)
% zero-phase trapezoid
nt = size(d,1);
nf = 2^nextpow2(1.5*nt);
f = abs([0:nf/2, -nf/2+1:-1]')/(nf*dt);
H = interp1([0 corners 1/dt], [0 0 1 1 0 0], f);
d = real(ifft(fft(d,nf).*repmat(H, 1, size(d,2))));
d = d(1:nt,:);
end

%--------------------------------------------------------------------------
function d = top_mute(d, t, offset, v, t0)
for k = 1:length(offset)
    w = (t - abs(offset(k))/v - 0.8*t0)/t0;
    w(w < 0) = 0;
    w(w > 1) = 1;
    d(:,k) = d(:,k).*sin(pi/2*w).^2;
end
end

%--------------------------------------------------------------------------
function T = traveltimes(s, dx, iz, stations)
% Upwind eikonal solver, iterated over the whole grid until nothing moves.
% One page of T per station.
[nz, nx] = size(s);
big = 1e3;
f = s*dx;
T = zeros(nz, nx, numel(stations));
[IX, IZ] = meshgrid(1:nx, 1:nz);
for k = 1:numel(stations)
    r = hypot(IX - stations(k), IZ - iz);
    fixed = r < 3.1;                     % straight rays near the source
    u = big*ones(nz,nx);
    u(fixed) = r(fixed)*f(iz,stations(k));
    moved = Inf;
    while moved > 1e-7
        a = min(u([2 1:end-1],:), u([2:end end-1],:));
        b = min(u(:,[2 1:end-1]), u(:,[2:end end-1]));
        un = min(a,b) + f;
        both = abs(a - b) < f;
        un(both) = (a(both) + b(both) + sqrt(2*f(both).^2 - (a(both) - b(both)).^2))/2;
        un(fixed) = u(fixed);
        un = min(un, u);
        moved = max(u(:) - un(:));
        u = un;
    end
    T(:,:,k) = u;
end
end

%--------------------------------------------------------------------------
function img = kirchhoff_shot(d, dt, t0, tt, stations, sx, geom, maxangle)
[nt, nrec] = size(d);
[nz, nx, ~] = size(tt);

% In 2-D the two half-derivatives make one; the sign matches the RTM
nf = 2^nextpow2(nt);
omega = 2*pi*ifftshift(-nf/2:nf/2-1).'/(nf*dt);
d = real(ifft(fft(d,nf).*(-1i*omega)));

[IX, IZ] = meshgrid(1:nx, 1:nz);
depth = max(IZ - geom.iz, 0.5);
ts = tt(:,:,stations == sx);
img = zeros(nz,nx);
for ir = 1:nrec
    tr = tt(:,:,stations == geom.rx(ir));
    ang = atand(abs(IX - geom.rx(ir))./depth);
    w = cosd(ang).*min(max((maxangle - ang)/10, 0), 1).*sqrt(ts.*tr);
    pos = (ts + tr + t0)/dt + 1;
    use = find(pos < nt & w > 0);
    k = floor(pos(use));
    frac = pos(use) - k;
    trace = d(:,ir);
    img(use) = img(use) + w(use).*((1 - frac).*trace(k) + frac.*trace(k+1));
end
end

%--------------------------------------------------------------------------
function S = semblance(d, t, t0, offset, vscan)
% hyperbolic scan; a shot gather will do as the dips are gentle
[nt, ntr] = size(d);
dt = t(2) - t(1);
box = ones(2*round(0.012/dt) + 1, 1);
S = zeros(nt, length(vscan));
for iv = 1:length(vscan)
    nmo = zeros(nt,ntr);
    for k = 1:ntr
        pos = (sqrt(t.^2 + (offset(k)/vscan(iv))^2) + t0)/dt + 1;
        i0 = floor(pos);
        ok = i0 < nt;
        fr = pos(ok) - i0(ok);
        nmo(ok,k) = (1 - fr).*d(i0(ok),k) + fr.*d(i0(ok)+1,k);
    end
    num = conv(sum(nmo,2).^2, box, 'same');
    den = ntr*conv(sum(nmo.^2,2), box, 'same');
    S(:,iv) = num./(den + 0.01*max(den));
end
end

%--------------------------------------------------------------------------
function picks = pick_velocities(S, t, vscan, gap)
% strongest peaks first; rows are [t0 vrms semblance vint]
picks = [];
S(t < 0.08,:) = 0;
while size(picks,1) < 5
    [best, iv] = max(S, [], 2);
    [smax, it] = max(best);
    if smax < 0.3, break; end
    picks = [picks; t(it) vscan(iv(it)) smax];
    S(abs(t - t(it)) < gap, :) = 0;
end
if isempty(picks), return; end
picks = sortrows(picks);

% Dix; where it has no real answer keep the rms velocity
v2 = diff([0; picks(:,1).*picks(:,2).^2])./diff([0; picks(:,1)]);
v2(v2 <= 0) = picks(v2 <= 0, 2).^2;
picks(:,4) = sqrt(v2);
end

%--------------------------------------------------------------------------
function e = envelope(a)
% modulus of the analytic signal down each column
n = size(a,1);
h = zeros(2*n,1);
h([1 n+1]) = 1;
h(2:n) = 2;
z = ifft(fft(a,2*n).*h);
e = abs(z(1:n,:));
end

%--------------------------------------------------------------------------
function z = track_horizon(e, iz)
% follow a ridge from left to right, with parabolic refinement
[nz, nx] = size(e);
z = nan(1,nx);
for ix = 1:nx
    win = max(iz-2,2):min(iz+2,nz-1);
    [~, k] = max(e(win,ix));
    iz = win(k);
    curv = e(iz-1,ix) - 2*e(iz,ix) + e(iz+1,ix);
    z(ix) = iz;
    if curv < 0
        z(ix) = iz + max(-0.5, min(0.5, 0.5*(e(iz-1,ix) - e(iz+1,ix))/curv));
    end
end
end

%--------------------------------------------------------------------------
function c = similarity(a, b)
a = a(:) - mean(a(:));
b = b(:) - mean(b(:));
c = dot(a,b)/(norm(a)*norm(b));
end
