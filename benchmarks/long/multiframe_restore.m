function [out, motion, quality] = multiframe_restore(n, nframes, noise, opts)
%MULTIFRAME_RESTORE  Register, fuse and deconvolve a burst of microscope frames.
% args: {96, 6, 0.01}
%
%   [out, motion, quality] = multiframe_restore(n, nframes, noise, opts)
%
%   Test bench for the burst pipeline. An n-by-n field of cells is moved,
%   blurred, vignetted and digitised to 12 bits NFRAMES times, and then
%
%     1. hot pixels are replaced and the flat field is fitted and removed
%     2. phase correlation gives the shift of each frame to the nearest pixel
%     3. pyramid Gauss-Newton refines that to an affine map
%     4. the frames are fused with robust weights
%     5. the result is deconvolved (TV by ADMM, Richardson-Lucy or Wiener)
%     6. nuclei are segmented and measured
%
%   NOISE is the read noise as a fraction of full scale. Frame 1 is the
%   reference. Affine maps are 2-by-3 and act about the image centre.

if nargin < 3, noise = 0.01; end
if nargin < 4, opts = struct(); end

defaults = struct('sigma', 1.3, 'levels', 3, 'maxit', 15, 'method', 'tv', ...
    'lambda', 6e-4, 'deconvit', 40, 'minarea', 6, 'verbose', 1, 'show', 0);
names = fieldnames(defaults);
for k = 1:numel(names)
    if ~isfield(opts, names{k})
        opts.(names{k}) = defaults.(names{k});
    end
end

assert(n >= 48, 'Image too small for the pyramid');
if nframes < 3
    error('Need at least 3 frames for the robust fusion, got %d', nframes);
end

%% ---- simulate the acquisition ------------------------------------------
[truth, ncells] = make_specimen(n);
psf = gauss_kernel(opts.sigma);
psf = psf'*psf;
[raw, Atrue] = acquire(truth, psf, nframes, noise);
if opts.verbose
    fprintf('%d frames of %dx%d, %d cells, counts %d..%d\n', nframes, n, n, ...
        ncells, min(raw(:)), max(raw(:)));
end

%% ---- clean up ----------------------------------------------------------
frames = double(raw)/4095;
nhot = zeros(1,nframes);
for k = 1:nframes
    [frames(:,:,k), nhot(k)] = remove_hot_pixels(frames(:,:,k), 0.2);
end
flat = fit_flatfield(mean(frames,3));
frames = bsxfun(@rdivide, frames, flat);

%% ---- registration ------------------------------------------------------
ref = frames(:,:,1);
refpyr = build_pyramid(ref, opts.levels);
stack = zeros(n,n,nframes);
valid = true(n,n,nframes);
stack(:,:,1) = ref;

reg(1).A = [1 0 0; 0 1 0];
reg(1).peak = 1;
reg(1).rms = 0;
for k = 2:nframes
    mov = frames(:,:,k);
    [shift, peak] = phase_correlate(ref, mov);
    A = [eye(2) shift(:)];
    movpyr = build_pyramid(mov, opts.levels);
    for lev = opts.levels:-1:1
        s = 2^(lev-1);
        A(:,3) = A(:,3)/s;
        [A, rms] = refine_affine(refpyr{lev}, movpyr{lev}, A, opts.maxit);
        A(:,3) = A(:,3)*s;
    end
    reg(k).A = A;
    reg(k).peak = peak;
    reg(k).rms = rms;
    [stack(:,:,k), valid(:,:,k)] = warp_affine(mov, A, 'cubic');
end

% error at the corners, where it is worst
corners = (n-1)/2*[-1 1 1 -1; -1 -1 1 1];
corners(3,:) = 1;
motion.params = [];
for k = 1:nframes
    A = reg(k).A;
    d = (A - Atrue(:,:,k))*corners;
    motion.err(k) = mean(sqrt(sum(d.^2,1)));
    theta = atan2(A(2,1) - A(1,2), A(1,1) + A(2,2))*180/pi;
    motion.params = [motion.params; A(1,3) A(2,3) theta sqrt(abs(det(A(:,1:2))))];
    if opts.verbose && k > 1
        fprintf('  frame %2d: shift (%6.2f,%6.2f)  rot %5.2f deg  error %.3f px  %d hot\n', ...
            k, A(1,3), A(2,3), theta, motion.err(k), nhot(k));
    end
end
motion.peak = [reg.peak];
motion.rms = [reg.rms];

bad = find(motion.rms > 3*median(motion.rms(2:end)));
if ~isempty(bad)
    warning('Dropping %d badly registered frame(s)', numel(bad));
    stack(:,:,bad) = [];
    valid(:,:,bad) = [];
end

%% ---- fusion and deconvolution ------------------------------------------
sig = estimate_noise(ref);
[fused, weight] = robust_fuse(stack, valid, sig);

pad = 2*size(psf,1);
idx = [pad:-1:1, 1:n, n:-1:n-pad+1];       % mirror, or the edges ring
y = fused(idx,idx);
H = kernel_otf(psf, size(y));
switch lower(opts.method)
    case 'tv'
        [x, cost] = deconv_tv(y, H, opts.lambda, opts.deconvit);
    case {'rl','lucy'}
        [x, cost] = deconv_rl(y, H, opts.deconvit);
    case 'wiener'
        x = real(ifft2(conj(H).*fft2(y)./(abs(H).^2 + 10*opts.lambda)));
        cost = [];
    otherwise
        error('Unknown method ''%s''', opts.method);
end
restored = max(x(pad+1:pad+n, pad+1:pad+n), 0);

%% ---- measurements ------------------------------------------------------
level = otsu_level(restored(restored > mean(restored(:))));
[labels, count] = label_regions(restored > level);
nuclei = measure_regions(labels, count, restored, opts.minarea);

in = 5:n-4;
stages = {ref, fused, restored};
titles = {'single', 'fused', 'restored'};
for k = 1:3
    img = stages{k}(in,in);
    t = truth(in,in);
    img = img*(img(:)\t(:));               % overall gain is arbitrary
    quality.psnr(k) = 10*log10(max(t(:))^2/mean((img(:) - t(:)).^2));
    quality.ssim(k) = mean_ssim(img, t);
    if opts.verbose
        fprintf('%-9s PSNR %6.2f dB   SSIM %.4f\n', titles{k}, quality.psnr(k), quality.ssim(k));
    end
end
quality.noise = sig;
quality.cost = cost;
if opts.verbose
    fprintf('Found %d nuclei (of %d), threshold %.3f\n', size(nuclei,1), ncells, level);
end

out.restored = restored;
out.fused = fused;
out.weight = weight;
out.flat = flat;
out.nuclei = nuclei;

if opts.show
    figure; colormap gray
    for k = 1:3
        subplot(1,3,k); imagesc(stages{k}, [0 1]); axis image off; title(titles{k});
    end
    hold on; plot(nuclei(:,1), nuclei(:,2), 'r+');
end


% =========================================================================
function r = hash01(k, seed)
% uniform on (0,1), same shape as k
r = mod(sin(k*12.9898 + seed*78.233)*4375.85453, 1);


function z = hash_normal(m, n, seed)
k = reshape(1:m*n, m, n);
z = sqrt(-2*log(max(hash01(k,seed), 1e-6))).*cos(2*pi*hash01(k*1.37, seed + 0.5));


function [img, placed] = make_specimen(n)
% elliptical cells with bright nuclei on a faintly textured background
[X, Y] = meshgrid(1:n);
img = 0.15 + 0.015*sin(0.43*X + 0.17*Y).*cos(0.31*Y - 0.11*X);
centres = zeros(0,2);
want = round(n^2/600);
tries = 0;
while size(centres,1) < want && tries < 30*want
    tries = tries + 1;
    r = hash01((1:6) + 6*tries, 1);
    c = 9 + (n - 17)*r(1:2);
    if any(hypot(centres(:,1) - c(1), centres(:,2) - c(2)) < 14)
        continue
    end
    centres(end+1,:) = c;
    a = 5 + 2.5*r(3);
    b = 3.8 + 1.5*r(4);
    th = pi*r(5);
    xr =  (X - c(1))*cos(th) + (Y - c(2))*sin(th);
    yr = -(X - c(1))*sin(th) + (Y - c(2))*cos(th);
    rho = sqrt((xr/a).^2 + (yr/b).^2);
    img = img + 0.09*(1 - tanh(10*(rho - 1))) ...
              + (0.2 + 0.06*r(6))*(1 - tanh(12*(rho - 0.48)));
end
placed = size(centres,1);


function [raw, Aall] = acquire(truth, psf, nframes, noise)
n = size(truth,1);
[X, Y] = meshgrid(linspace(-1,1,n));
vignette = 1 - 0.14*((X - 0.1).^2 + (Y + 0.05).^2);
h = (size(psf,1) - 1)/2;
edge = min(max(1-h:n+h, 1), n);
raw = zeros(n, n, nframes, 'uint16');
for k = 1:nframes
    r = 2*hash01(1:4, 10 + k) - 1;
    if k == 1, r(:) = 0; end
    th = 2.5*r(1)*pi/180;
    M = [(1 + 0.015*r(2))*[cos(th) -sin(th); sin(th) cos(th)], 0.05*n*r(3:4)'; 0 0 1];
    Aall(:,:,k) = M(1:2,:);
    Minv = inv(M);
    f = warp_affine(truth, Minv(1:2,:), 'cubic');
    f = conv2(f(edge,edge), psf, 'valid').*vignette;
    f = f + noise*sqrt(1 + 2*f).*hash_normal(n, n, 20 + k);    % read + shot
    f(hash01(1:n*n, 50 + k) > 0.998) = 1;
    raw(:,:,k) = uint16(4095*min(f,1));
end


function g = gauss_kernel(sigma)
x = -ceil(3*sigma):ceil(3*sigma);
g = exp(-x.^2/(2*sigma^2));
g = g/sum(g);


function img = blur(img, sigma)
g = gauss_kernel(sigma);
img = conv2(g, g, img, 'same')./conv2(g, g, ones(size(img)), 'same');


function [img, count] = remove_hot_pixels(img, thresh)
[m, n] = size(img);
P = img([2 1:m m-1], [2 1:n n-1]);
nb = zeros(m,n,9);
k = 0;
for dc = 0:2
    for dr = 0:2
        k = k + 1;
        nb(:,:,k) = P(dr + (1:m), dc + (1:n));
    end
end
med = median(nb,3);
hot = img - med > thresh;
img(hot) = med(hot);
count = sum(hot(:));


function flat = fit_flatfield(img)
% quadratic through the background; cells are clipped out as we go
[m, n] = size(img);
[x, y] = meshgrid(linspace(-1,1,n), linspace(-1,1,m));
x = x(:);  y = y(:);
B = [ones(m*n,1) x y x.^2 x.*y y.^2];
keep = true(m*n,1);
for pass = 1:8
    c = B(keep,:)\img(keep);
    res = img(:) - B*c;
    keep = res < 1.5*std(res(keep));
end
flat = reshape(B*c, m, n);
flat = flat/max(flat(:));


function pyr = build_pyramid(img, levels)
pyr = cell(1,levels);
pyr{1} = blur(img, 0.7);
for l = 2:levels
    p = blur(pyr{l-1}, 0.8);
    pyr{l} = (p(1:2:end-1,1:2:end-1) + p(2:2:end,1:2:end-1) + ...
              p(1:2:end-1,2:2:end) + p(2:2:end,2:2:end))/4;
end


function [shift, peak] = phase_correlate(a, b)
% [dx dy] such that b(x + shift) matches a(x)
[m, n] = size(a);
win = (0.5 - 0.5*cos(2*pi*(0:m-1)'/(m-1)))*(0.5 - 0.5*cos(2*pi*(0:n-1)/(n-1)));
R = fft2((b - mean(b(:))).*win).*conj(fft2((a - mean(a(:))).*win));
R = R./(abs(R) + 0.01*max(abs(R(:))));
c = fftshift(real(ifft2(R)));
[peak, at] = max(c(:));
[row, col] = ind2sub([m n], at);
shift = [col - floor(n/2) - 1, row - floor(m/2) - 1];


function [A, rms] = refine_affine(ref, mov, A, maxit)
% Gauss-Newton with Huber weights, gradient averaged over the two images
[m, n] = size(ref);
[X, Y] = meshgrid((1:n) - (n+1)/2, (1:m) - (m+1)/2);
[rx, ry] = gradient(ref);
for it = 1:maxit
    [w, ok] = warp_affine(mov, A, 'linear');
    ok([1 2 end-1 end],:) = false;
    ok(:,[1 2 end-1 end]) = false;
    [wx, wy] = gradient(w);
    gx = 0.5*(wx(ok) + rx(ok));
    gy = 0.5*(wy(ok) + ry(ok));
    e = ref(ok) - w(ok);
    J = [gx.*X(ok), gy.*X(ok), gx.*Y(ok), gy.*Y(ok), gx, gy];
    scale = 1.4826*median(abs(e)) + eps;
    wt = min(1, 2*scale./max(abs(e), eps));
    JW = J.*repmat(wt,1,6);
    dp = (JW'*J)\(JW'*e);
    A = A + reshape(dp,2,3);
    if norm(dp(5:6)) + n/2*norm(dp(1:4)) < 2e-3
        break;
    end
end
rms = sqrt(mean(e.^2));


function [out, inside] = warp_affine(img, A, kind)
% out(x) = img(A*x), edges replicated
[m, n] = size(img);
cx = (n+1)/2;  cy = (m+1)/2;
[X, Y] = meshgrid((1:n) - cx, (1:m) - cy);
xs = A(1,1)*X + A(1,2)*Y + A(1,3) + cx;
ys = A(2,1)*X + A(2,2)*Y + A(2,3) + cy;
inside = xs > 0.75 & xs < n + 0.25 & ys > 0.75 & ys < m + 0.25;
xs = min(max(xs,1),n);
ys = min(max(ys,1),m);
if strcmp(kind, 'linear')
    taps = 0:1;
    kern = @(d) 1 - abs(d);
else
    taps = -1:2;
    kern = @keys_cubic;
end
x0 = floor(xs);  y0 = floor(ys);
out = 0;
for a = taps
    wx = kern(xs - x0 - a);
    col = min(max(x0 + a,1),n);
    for b = taps
        row = min(max(y0 + b,1),m);
        out = out + wx.*kern(ys - y0 - b).*img(row + (col-1)*m);
    end
end


function w = keys_cubic(d)
d = abs(d);
w = (1.5*d.^3 - 2.5*d.^2 + 1).*(d <= 1) + ...
    (-0.5*d.^3 + 2.5*d.^2 - 4*d + 2).*(d > 1 & d < 2);


function sig = estimate_noise(img)
% MAD of a second difference that ignores smooth structure
d = conv2(img, [1 -2 1]'*[1 -2 1]/6, 'valid');
sig = max(median(abs(d(:)))/0.6745, 1e-4);


function [f, wsum] = robust_fuse(stack, valid, sig)
% start from the mean, then reweight (Cauchy)
f = sum(stack.*valid,3)./sum(valid,3);
for it = 1:4
    w = valid./(1 + ((stack - f)/(3*sig)).^2);
    wsum = sum(w,3);
    f = sum(w.*stack,3)./wsum;
end


function H = kernel_otf(k, sz)
K = zeros(sz);
K(1:size(k,1), 1:size(k,2)) = k;
H = fft2(circshift(K, -floor(size(k)/2)));


function [x, cost] = deconv_tv(y, H, lambda, nit)
% min 0.5*|h*x - y|^2 + lambda*TV(x), periodic boundaries
[m, n] = size(y);
Dx = @(u) u(:,[2:n 1]) - u;
Dy = @(u) u([2:m 1],:) - u;
Dt = @(p,q) p(:,[n 1:n-1]) - p + q([m 1:m-1],:) - q;
rho = 30*lambda;
[fx, fy] = meshgrid(2*pi*(0:n-1)/n, 2*pi*(0:m-1)/m);
denom = abs(H).^2 + rho*(4 - 2*cos(fx) - 2*cos(fy));
Hty = conj(H).*fft2(y);

x = y;
[bx, by] = deal(zeros(m,n));
cost = [];
for it = 1:nit
    vx = Dx(x) + bx;
    vy = Dy(x) + by;
    mag = sqrt(vx.^2 + vy.^2);
    shrink = max(mag - lambda/rho, 0)./max(mag, 1e-12);
    zx = shrink.*vx;   bx = vx - zx;
    zy = shrink.*vy;   by = vy - zy;

    Xf = (Hty + rho*fft2(Dt(zx - bx, zy - by)))./denom;
    xold = x;
    x = real(ifft2(Xf));

    r = real(ifft2(H.*Xf)) - y;
    cost(it) = 0.5*sum(r(:).^2) + lambda*sum(sum(hypot(Dx(x), Dy(x))));
    if norm(x - xold,'fro') < 1e-4*norm(x,'fro'), break; end
end


function [x, cost] = deconv_rl(y, H, nit)
y = max(y, 1e-6);
x = y;
cost = zeros(1,nit);
for it = 1:nit
    est = max(real(ifft2(H.*fft2(x))), 1e-6);
    x = x.*real(ifft2(conj(H).*fft2(y./est)));
    cost(it) = sum(y(:).*log(y(:)./est(:)) - y(:) + est(:));
end


function level = otsu_level(v)
nb = 64;
lo = min(v);  hi = max(v);
bin = min(floor((v - lo)/(hi - lo)*nb) + 1, nb);
p = accumarray(bin(:), 1, [nb 1])/numel(v);
w = cumsum(p);
mu = cumsum(p.*(1:nb)');
between = (mu(end)*w(1:end-1) - mu(1:end-1)).^2./(w(1:end-1).*(1 - w(1:end-1)));
[~, k] = max(between);
level = lo + k*(hi - lo)/nb;


function [L, count] = label_regions(bw)
% 4-connected flood fill (no Image Processing Toolbox on the cluster)
[m, n] = size(bw);
L = zeros(m,n);
count = 0;
steps = [-1 0; 1 0; 0 -1; 0 1];
for start = find(bw)'
    if L(start), continue; end
    count = count + 1;
    L(start) = count;
    todo = start;
    while ~isempty(todo)
        [r, c] = ind2sub([m n], todo(end));
        todo(end) = [];
        for s = 1:4
            rr = r + steps(s,1);
            cc = c + steps(s,2);
            if rr >= 1 && rr <= m && cc >= 1 && cc <= n && bw(rr,cc) && L(rr,cc) == 0
                L(rr,cc) = count;
                todo(end+1) = rr + (cc-1)*m;
            end
        end
    end
end


function T = measure_regions(L, count, img, minarea)
% one row per nucleus: x, y, area, mean intensity, major and minor axis
T = zeros(0,6);
for k = 1:count
    [r, c] = find(L == k);
    if length(r) < minarea, continue; end
    w = img(L == k);
    centre = w'*[c r]/sum(w);
    d = [c - centre(1), r - centre(2)];
    C = d'*d/length(r) + eye(2)/12;
    ax = 4*sqrt(sort(eig(C), 'descend'));
    T(end+1,:) = [centre, length(r), mean(w), ax'];
end
T = sortrows(T, -4);


function s = mean_ssim(a, b)
g = gauss_kernel(1.5);
win = g'*g;
C1 = 0.01^2;  C2 = 0.03^2;
ma = filter2(win, a, 'valid');
mb = filter2(win, b, 'valid');
va = filter2(win, a.*a, 'valid') - ma.^2;
vb = filter2(win, b.*b, 'valid') - mb.^2;
cab = filter2(win, a.*b, 'valid') - ma.*mb;
map = (2*ma.*mb + C1).*(2*cab + C2)./((ma.^2 + mb.^2 + C1).*(va + vb + C2));
s = mean(map(:));
