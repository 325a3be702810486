function [flow, hist, stats] = heated_cavity(n, nsteps, Ra, opts)
%HEATED_CAVITY  Natural convection in a side-heated enclosure with a solid block.
% args: {32, 200, 5e4}
%
%   [flow, hist, stats] = heated_cavity(n, nsteps, Ra, opts)
%
%   2-D Boussinesq equations in free-fall units on a staggered (MAC) grid,
%
%       du/dt + div(u u) = -grad p + sqrt(Pr/Ra) lap u + T g - chi u / eta
%       dT/dt + div(u T) = div(k grad T) / sqrt(Ra Pr) + q
%
%   Left wall hot (+1/2), right wall cold (-1/2), top and bottom adiabatic.
%   The block is a conducting solid with a volumetric source, handled by
%   Brinkman penalisation. Incremental projection, AB2 for momentum, limited
%   upwind + ADI for temperature, multigrid (or CG) for the pressure.
%
%   n       cells across the height (multiple of 8 keeps multigrid happy)
%   nsteps  maximum number of time steps
%   Ra      Rayleigh number
%
%   NB first index is x, second is y, so transpose before plotting.

if nargin < 3 || isempty(Ra), Ra = 1e4; end
if nargin < 4, opts = struct(); end

if ~isfield(opts,'Pr'),      opts.Pr = 0.71; end
if ~isfield(opts,'aspect'),  opts.aspect = 1.5; end
if ~isfield(opts,'tilt'),    opts.tilt = 10; end         % degrees
if ~isfield(opts,'cfl'),     opts.cfl = 0.35; end
if ~isfield(opts,'limiter'), opts.limiter = 'vanleer'; end
if ~isfield(opts,'solver'),  opts.solver = 'mg'; end
if ~isfield(opts,'ptol'),    opts.ptol = 1e-7; end
if ~isfield(opts,'steady'),  opts.steady = 1e-5; end
if ~isfield(opts,'block'),   opts.block = [0.42 0.58 0.2 0.45]; end
if ~isfield(opts,'kratio'),  opts.kratio = 8; end
if ~isfield(opts,'source'),  opts.source = 0.15; end
if ~isfield(opts,'nprint'),  opts.nprint = 20; end
if ~isfield(opts,'doplot'),  opts.doplot = false; end

if mod(n,4) ~= 0 || n < 8
    error('heated_cavity:grid', 'n must be a multiple of 4 and at least 8 (got %d)', n);
end

%% grid and material properties
g = make_grid(n, opts.aspect);
nx = g.nx;  ny = g.ny;  h = g.h;

par.nu    = sqrt(opts.Pr/Ra);
par.kappa = 1/sqrt(opts.Pr*Ra);
par.gx    = sind(opts.tilt);
par.gy    = cosd(opts.tilt);
par.Th    = 0.5;
par.Tc    = -0.5;
par.eta   = 1e-3;

[X, Y] = ndgrid(g.xc, g.yc);
b = opts.block;
solid = X > b(1)*g.Lx & X < b(2)*g.Lx & Y > b(3) & Y < b(4);
chiu = double(solid(1:end-1,:) | solid(2:end,:));
chiv = double(solid(:,1:end-1) | solid(:,2:end));

cond = par.kappa*ones(nx,ny);
cond(solid) = opts.kratio*par.kappa;
[kx, ky] = face_conductivity(cond);
q = zeros(nx,ny);
q(solid) = opts.source;

fprintf('Cavity %d x %d, Ra = %.3g, Pr = %.2f, %d solid cells\n', ...
    nx, ny, Ra, opts.Pr, nnz(solid));

%% initial state: conduction profile plus a little noise
u = zeros(nx+1,ny);
v = zeros(nx,ny+1);
p = zeros(nx,ny);
T = par.Th + (par.Tc - par.Th)*X/g.Lx;
T = T + 1e-3*(hashnoise(nx,ny,1) - 0.5);
phi = zeros(nx,ny);

% passive tracers, none inside the block
seeds = hashnoise(60,2,7);
px = (0.05 + 0.9*seeds(:,1))*g.Lx;
py = 0.05 + 0.9*seeds(:,2);
inblock = solid(sub2ind([nx ny], ceil(px/h), ceil(py/h)));
px(inblock) = [];
py(inblock) = [];
travelled = zeros(size(px));

probes = [0.1 0.5; 0.5 0.85; 0.9 0.5];
probes(:,1) = probes(:,1)*g.Lx;

hist.t = [];
hist.Nu = [];
hist.ke = [];
hist.probe = [];
t = 0;
dtold = 0;
work = 0;

%% time loop
for step = 1:nsteps
    umax = max(abs(u(:))) + max(abs(v(:)));
    dt = min([opts.cfl*h/max(umax,0.1), 0.11*h^2/par.nu, 0.05]);

    % temperature first, so that buoyancy sees the new field
    Told = T;
    adv = scalar_advection(T, u, v, h, opts.limiter);
    T = adi_step(T, q - adv, kx, ky, dt, h, par);

    % predictor
    [Fu, Fv] = momentum_rhs(u, v, h, par.nu);
    if step == 1
        Fu0 = Fu;  Fv0 = Fv;
        w = 0;
    else
        w = 0.5*dt/dtold;
    end
    bu = par.gx*0.5*(T(1:end-1,:) + T(2:end,:));
    bv = par.gy*0.5*(T(:,1:end-1) + T(:,2:end));
    us = u;  vs = v;
    us(2:nx,:) = (u(2:nx,:) + dt*((1+w)*Fu - w*Fu0 + bu - diff(p,1,1)/h)) ./ (1 + dt*chiu/par.eta);
    vs(:,2:ny) = (v(:,2:ny) + dt*((1+w)*Fv - w*Fv0 + bv - diff(p,1,2)/h)) ./ (1 + dt*chiv/par.eta);
    Fu0 = Fu;  Fv0 = Fv;  dtold = dt;

    % projection
    rhs = (diff(us,1,1) + diff(vs,1,2))/(h*dt);
    rhs = rhs - mean(rhs(:));
    switch lower(opts.solver)
        case {'mg','multigrid'}
            [phi, its] = poisson_mg(phi, rhs, h, opts.ptol);
        case 'cg'
            [phi, its] = poisson_cg(phi, rhs, h, opts.ptol);
        otherwise
            error('Unknown pressure solver "%s"', opts.solver);
    end
    work = work + its;
    uold = u;
    u(2:nx,:) = us(2:nx,:) - dt*diff(phi,1,1)/h;
    v(:,2:ny) = vs(:,2:ny) - dt*diff(phi,1,2)/h;
    p = p + phi;
    t = t + dt;

    if any(~isfinite(u(:)))
        error('Blew up at step %d (t = %g), reduce the CFL number', step, t);
    end

    [px, py, ds] = move_tracers(px, py, u, v, g, dt);
    travelled = travelled + ds;

    % diagnostics
    [NuH, NuC] = wall_nusselt(T, h, par);
    uc = 0.5*(u(1:end-1,:) + u(2:end,:));
    vc = 0.5*(v(:,1:end-1) + v(:,2:end));
    hist.t(end+1) = t;
    hist.Nu = [hist.Nu; mean(NuH) mean(NuC)];
    hist.ke(end+1) = 0.5*h^2*sum(sum(uc.^2 + vc.^2));
    hist.probe(:,step) = bilinear(T, probes(:,1)/h + 0.5, probes(:,2)/h + 0.5);

    change = max(max(abs(T(:) - Told(:))), max(abs(u(:) - uold(:))))/dt;
    if mod(step,opts.nprint) == 0
        fprintf('%5d  t = %7.3f  dt = %.4f  Nu = %.4f / %.4f  KE = %.4e\n', ...
            step, t, dt, hist.Nu(end,1), hist.Nu(end,2), hist.ke(end));
    end
    if change < opts.steady
        fprintf('Steady after %d steps\n', step);
        break
    end
end

%% post-processing
psi = [zeros(nx+1,1), cumsum(u,2)*h];
omega = zeros(nx+1,ny+1);
omega(2:nx,2:ny) = (diff(v(:,2:ny),1,1) - diff(u(2:nx,:),1,2))/h;
div = (diff(u,1,1) + diff(v,1,2))/h;
if max(abs(div(:))) > 1e-4
    warning('Velocity is not solenoidal: max div = %g', max(abs(div(:))));
end

flow.u = uc;
flow.v = vc;
flow.p = p - mean(p(~solid));
flow.T = T;
flow.psi = psi;
flow.omega = omega;
flow.tracers = [px py travelled];

stats.steps = step;
stats.NuLocal = [NuH(:) NuC(:)];
stats.Tblock = mean(T(solid));
stats.vortices = find_vortices(psi, g);
stats.enstrophy = 0.5*trapz(g.xf, trapz(g.yf, omega.^2, 2));
[stats.vmax, imax] = max(v(:,ny/2+1));
stats.xvmax = g.xc(imax);

% stratification of the core, from a straight line through the middle part
core = g.yc > 0.5 & g.yc < 0.85;
c = polyfit(g.yc(core), T(round(nx/2),core), 1);
stats.strat = c(1);

% energy budget: what comes in, less what leaves, should be what is stored
stats.heatIn = par.kappa*(mean(NuH) - mean(NuC)) + h^2*sum(q(:));
stats.stored = h^2*sum(T(:) - Told(:))/dt;

fprintf('Net heating %.5f, storage %.5f, block at T = %.4f\n', ...
    stats.heatIn, stats.stored, stats.Tblock);
for k = 1:size(stats.vortices,1)
    fprintf('  vortex %d at (%.3f, %.3f), psi = %+.5f\n', k, stats.vortices(k,:));
end

if opts.doplot
    figure;
    subplot(2,1,1); contourf(g.xc, g.yc, T', 20); axis equal tight; hold on
    contour(g.xf, g.yf, psi', 15, 'k'); plot(px, py, 'w.');
    title(sprintf('Ra = %g, %.1f pressure iterations per step', Ra, work/step));
    subplot(2,1,2); plot(hist.t, hist.Nu); xlabel('t'); ylabel('Nu');
end
end


function g = make_grid(n, aspect)
% square cells; the width is rounded so that it can be coarsened twice
g.ny = n;
g.nx = 4*round(aspect*n/4);
g.h  = 1/n;
g.Lx = g.nx*g.h;
g.xf = (0:g.nx)*g.h;
g.yf = (0:g.ny)*g.h;
g.xc = g.xf(1:end-1) + g.h/2;
g.yc = g.yf(1:end-1) + g.h/2;
end


function r = hashnoise(m, n, seed)
% repeatable stand-in for rand(m,n)
[I, J] = ndgrid(1:m, 1:n);
r = sin(12.9898*I + 78.233*J + 3.7*seed)*437.585;
r = r - floor(r);
end


function [kx, ky] = face_conductivity(k)
% Harmonic means. The side walls are half a cell away, hence the 2; the top
% and bottom faces stay zero (adiabatic).
[nx, ny] = size(k);
harm = @(a,b) 2*a.*b./(a + b);
kx = [2*k(1,:); harm(k(1:nx-1,:), k(2:nx,:)); 2*k(nx,:)];
ky = zeros(nx,ny+1);
ky(:,2:ny) = harm(k(:,1:ny-1), k(:,2:ny));
end


function [Fu, Fv] = momentum_rhs(u, v, h, nu)
% central advection + viscous terms at the interior faces
ug = [-u(:,1), u, -u(:,end)];          % no-slip ghosts
vg = [-v(1,:); v; -v(end,:)];

uu = (0.5*(u(1:end-1,:) + u(2:end,:))).^2;
vv = (0.5*(v(:,1:end-1) + v(:,2:end))).^2;
uv = 0.25*(ug(:,1:end-1) + ug(:,2:end)).*(vg(1:end-1,:) + vg(2:end,:));

lapu = ug(1:end-2,2:end-1) + ug(3:end,2:end-1) + ug(2:end-1,1:end-2) ...
     + ug(2:end-1,3:end) - 4*ug(2:end-1,2:end-1);
lapv = vg(1:end-2,2:end-1) + vg(3:end,2:end-1) + vg(2:end-1,1:end-2) ...
     + vg(2:end-1,3:end) - 4*vg(2:end-1,2:end-1);

Fu = -(diff(uu,1,1) + diff(uv(2:end-1,:),1,2))/h + nu*lapu/h^2;
Fv = -(diff(uv(:,2:end-1),1,1) + diff(vv,1,2))/h + nu*lapv/h^2;
end


function adv = scalar_advection(T, u, v, h, limiter)
% div(uT); the y direction is the x routine on the transpose
fx = muscl_flux(T, u, limiter);
fy = muscl_flux(T', v', limiter)';
adv = (diff(fx,1,1) + diff(fy,1,2))/h;
end


function f = muscl_flux(T, u, limiter)
m = size(T,1);
d = diff(T([1 1:m m],:));
a = d(1:end-1,:);
b = d(2:end,:);
switch limiter
    case 'upwind'
        s = zeros(size(T));
    case 'minmod'
        s = 0.5*(sign(a) + sign(b)).*min(abs(a), abs(b));
    case 'vanleer'
        s = zeros(size(T));
        ok = a.*b > 0;
        s(ok) = 2*a(ok).*b(ok)./(a(ok) + b(ok));
    otherwise
        error('Unknown limiter %s', limiter);
end
TL = T(1:m-1,:) + 0.5*s(1:m-1,:);
TR = T(2:m,:) - 0.5*s(2:m,:);
f = zeros(size(u));
f(2:m,:) = max(u(2:m,:),0).*TL + min(u(2:m,:),0).*TR;
end


function T = adi_step(T, src, kx, ky, dt, h, par)
% Douglas ADI in delta form, Crank-Nicolson weights
[nx, ny] = size(T);
Tx = [par.Th*ones(1,ny); T; par.Tc*ones(1,ny)];
Ty = T(:,[1 1:ny ny]);
R = dt*(src + (diff(kx.*diff(Tx,1,1),1,1) + diff(ky.*diff(Ty,1,2),1,2))/h^2);

r = 0.5*dt/h^2;
lo = -r*kx(1:nx,:);
up = -r*kx(2:nx+1,:);
dT = thomas(lo, 1 - lo - up, up, R);

lo = -r*ky(:,1:ny).';
up = -r*ky(:,2:ny+1).';
dT = thomas(lo, 1 - lo - up, up, dT.');
T = T + dT.';
end


function x = thomas(a, b, c, d)
% one tridiagonal system per column
n = size(d,1);
for i = 2:n
    m = a(i,:)./b(i-1,:);
    b(i,:) = b(i,:) - m.*c(i-1,:);
    d(i,:) = d(i,:) - m.*d(i-1,:);
end
x = d;
x(n,:) = d(n,:)./b(n,:);
for i = n-1:-1:1
    x(i,:) = (d(i,:) - c(i,:).*x(i+1,:))./b(i,:);
end
end


function L = laplace_neumann(p, h)
L = (p([1 1:end-1],:) + p([2:end end],:) + p(:,[1 1:end-1]) + p(:,[2:end end]) - 4*p)/h^2;
end


function [p, it] = poisson_mg(p, f, h, tol)
fnorm = norm(f(:)) + eps;
for it = 1:30
    p = vcycle(p, f, h);
    r = f - laplace_neumann(p, h);
    if norm(r(:)) < tol*fnorm, break, end
end
p = p - mean(p(:));
end


function p = vcycle(p, f, h)
[nx, ny] = size(p);
if mod(nx,2) || mod(ny,2) || min(nx,ny) <= 8
    p = coarse_solve(f, h);
    return
end
p = smooth_rb(p, f, h, 2);
r = f - laplace_neumann(p, h);
rc = 0.25*(r(1:2:end,1:2:end) + r(2:2:end,1:2:end) + r(1:2:end,2:2:end) + r(2:2:end,2:2:end));
ec = vcycle(zeros(nx/2,ny/2), rc, 2*h);

% bilinear prolongation = piecewise constant followed by a 1-2-1 filter
e = kron(ec, ones(2));
e = conv2(e([1 1:nx nx],[1 1:ny ny]), [1 2 1]'*[1 2 1]/16, 'valid');
p = smooth_rb(p + e, f, h, 2);
end


function p = smooth_rb(p, f, h, sweeps)
% red-black Gauss-Seidel
[nx, ny] = size(p);
red = mod(bsxfun(@plus, (1:nx)', 1:ny), 2) == 0;
dg = 4*ones(nx,ny);
dg([1 nx],:) = dg([1 nx],:) - 1;
dg(:,[1 ny]) = dg(:,[1 ny]) - 1;
nb = [0 1 0; 1 0 1; 0 1 0];
for s = 1:sweeps
    pn = (conv2(p, nb, 'same') - h^2*f)./dg;
    p(red) = pn(red);
    pn = (conv2(p, nb, 'same') - h^2*f)./dg;
    p(~red) = pn(~red);
end
end


function p = coarse_solve(f, h)
% exact, by cosine expansion; the constant mode is dropped
[nx, ny] = size(f);
Cx = sqrt(2/nx)*cos(pi*((1:nx)' - 0.5)*(0:nx-1)/nx);
Cy = sqrt(2/ny)*cos(pi*((1:ny)' - 0.5)*(0:ny-1)/ny);
Cx(:,1) = Cx(:,1)/sqrt(2);
Cy(:,1) = Cy(:,1)/sqrt(2);
lam = (2*cos(pi*(0:nx-1)'/nx) + 2*cos(pi*(0:ny-1)/ny) - 4)/h^2;
lam(1,1) = Inf;
p = Cx*((Cx'*f*Cy)./lam)*Cy';
end


function [p, it] = poisson_cg(p, f, h, tol)
% plain CG, kept for checking the multigrid
r = f - laplace_neumann(p, h);
d = r;
rho = r(:)'*r(:);
target = tol^2*sum(f(:).^2);
it = 0;
while rho > target && it < numel(p)
    Ad = laplace_neumann(d, h);
    alpha = rho/(d(:)'*Ad(:));
    p = p + alpha*d;
    r = r - alpha*Ad;
    rhonew = r(:)'*r(:);
    d = r + (rhonew/rho)*d;
    rho = rhonew;
    it = it + 1;
end
p = p - mean(p(:));
end


function [NuH, NuC] = wall_nusselt(T, h, par)
% same one-sided gradient as the scheme uses, so the budget closes
dT = par.Th - par.Tc;
NuH = 2*(par.Th - T(1,:))/(h*dT);
NuC = 2*(T(end,:) - par.Tc)/(h*dT);
% NuH = (8*par.Th - 9*T(1,:) + T(2,:))/(3*h*dT);
end


function [x, y, ds] = move_tracers(x, y, u, v, g, dt)
% midpoint rule
h = g.h;
xm = x + 0.5*dt*bilinear(u, x/h + 1, y/h + 0.5);
ym = y + 0.5*dt*bilinear(v, x/h + 0.5, y/h + 1);
dx = dt*bilinear(u, xm/h + 1, ym/h + 0.5);
dy = dt*bilinear(v, xm/h + 0.5, ym/h + 1);
x = min(max(x + dx, 0), g.Lx);
y = min(max(y + dy, 0), 1);
ds = hypot(dx, dy);
end


function val = bilinear(F, s, t)
% F at fractional indices (s,t), clamped to the array
[m, n] = size(F);
s = min(max(s,1), m);
t = min(max(t,1), n);
i = min(floor(s), m-1);
j = min(floor(t), n-1);
s = s - i;
t = t - j;
k = i + (j-1)*m;
val = (1-s).*(1-t).*F(k) + s.*(1-t).*F(k+1) + (1-s).*t.*F(k+m) + s.*t.*F(k+m+1);
end


function list = find_vortices(psi, g)
% Extrema of the stream function, refined by one Newton step.
% Rows are [x y psi], strongest first.
list = [];
weak = 0.02*max(abs(psi(:)));
for j = 2:size(psi,2)-1
    for i = 2:size(psi,1)-1
        c = psi(i,j);
        if abs(c) < weak, continue; end
        w = psi(i-1:i+1,j-1:j+1);
        others = w([1:4 6:9]);
        if all(c > others) || all(c < others)
            grad = [w(3,2) - w(1,2); w(2,3) - w(2,1)]/2;
            hxy = (w(3,3) - w(3,1) - w(1,3) + w(1,1))/4;
            H = [w(3,2) - 2*c + w(1,2), hxy
                 hxy, w(2,3) - 2*c + w(2,1)];
            s = -H\grad;
            list = [list; g.xf(i) + s(1)*g.h, g.yf(j) + s(2)*g.h, c + 0.5*grad'*s]; %#ok<AGROW>
        end
    end
end
if ~isempty(list)
    [~, order] = sort(abs(list(:,3)), 'descend');
    list = list(order,:);
end
end
