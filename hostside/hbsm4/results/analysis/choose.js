// The rules of choice.py and recommendation.py, for a verifier. A browser test holds the two together.

function fits(point, limits) {
  return (
    point.signatures >= (limits.signatures ?? 0) &&
    point.security_bits >= limits.bits &&
    point.verify_cycles <= (limits.cycles ?? Infinity) &&
    point.flash_bytes <= (limits.flash ?? Infinity) &&
    (!limits.approved || point.status === "approved")
  );
}

function unbeaten(fitting, limits) {
  const isNeeded = (point) => !fitting.some((other) => other.kin === point.kin && other.height < point.height);
  const needed = limits.signatures ? fitting.filter(isNeeded) : fitting;
  const costs = needed.map((p) => [
    -p.rank, limits.signatures ? 0 : -p.signatures, -p.security_bits, p.signature_bytes, p.expected, p.flash_bytes, p.ram_bytes,
  ]);
  const beats = (one, other) => one.every((cost, i) => cost <= other[i]) && one.some((cost, i) => cost < other[i]);
  return needed.filter((_, place) => !costs.some((other) => beats(other, costs[place])));
}

function recommend(fitting, limits, rules) {
  const best = unbeaten(fitting, limits);
  const highest = Math.max(...best.map((point) => point.rank));
  let pool = best.filter((point) => point.rank === highest);
  const lasting = pool.filter((point) => point.signatures >= rules.usual_signatures);
  if (!limits.signatures && lasting.length > 0) pool = lasting;
  const least = Math.min(...pool.map((point) => point.expected));
  const stored = (point) => point.flash_bytes + point.signature_bytes;
  return pool
    .filter((point) => point.expected <= least * (1 + rules.nearly_as_fast))
    .sort((a, b) => stored(a) - stored(b) || a.expected - b.expected)[0];
}

