// Every sound is made here from a few tones: [start, seconds, from Hz, to Hz, wave, loudness].

const bell = (start, pitch, seconds = 0.7) => [[start, seconds, pitch, pitch, "sine", 0.2], [start, seconds / 2, pitch * 2.76, pitch * 2.76, "sine", 0.04]];
const knock = (start, pitch) => [start, 0.045, pitch, pitch / 2, "triangle", 0.25];

const SOUNDS = {
  chime: [...bell(0, 659), ...bell(0.16, 988)],
  dice: [knock(0, 1100), knock(0.07, 820), knock(0.17, 1250), knock(0.23, 940), knock(0.28, 700)],
  critical_success: [523, 659, 784, 1047].flatMap((pitch, step) => bell(step * 0.08, pitch)),
  critical_failure: [[0, 0.3, 233, 220, "sawtooth", 0.08], [0.26, 0.6, 165, 110, "sawtooth", 0.09]],
  fallout: [...bell(0, 196, 1.3), ...bell(0, 277, 1.1), [0, 0.25, 900, 60, "square", 0.04]],
  fate: [...bell(0, 147, 2), ...bell(1.1, 147, 2.4)],
  wound: [0, 0.22, 0.7, 0.92].map((start) => [start, 0.16, 190, 55, "triangle", 0.5]),
};
// A sound that had to wait longer than this for the browser's leave is dropped.
const STALE_MS = 500;

const audio = new AudioContext();
const lastPlayed = {};

for (const type of ["pointerup", "keydown"]) addEventListener(type, () => audio.resume(), true);

export async function play(name) {
  const asked = Date.now();
  if (asked - lastPlayed[name] < STALE_MS) return;
  lastPlayed[name] = asked;
  await audio.resume();
  if (Date.now() - asked > STALE_MS) return;
  for (const [offset, seconds, from, to, type, gain] of SOUNDS[name]) {
    const [start, end] = [audio.currentTime + offset, audio.currentTime + offset + seconds];
    const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + 0.005).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
