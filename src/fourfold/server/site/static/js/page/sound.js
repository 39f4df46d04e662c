// Soft sounds, made on the spot.

import { recall } from "./storage.js";

/** Each note is [start in seconds, pitch, final pitch, length in seconds]. */
const SOUNDS = {
  place: [[0, 330, 150, 0.07]],
  remove: [[0, 260, 620, 0.1]],
  turn: [
    [0, 660, 660, 0.14],
    [0.1, 880, 880, 0.22],
  ],
  end: [
    [0, 523, 523, 0.2],
    [0.12, 659, 659, 0.2],
    [0.24, 784, 784, 0.4],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** After a call or a locked screen iOS leaves audio "interrupted", until a press resumes it. */
function wake() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", wake);

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Browsers refuse sound until the visitor has pressed something.
  if (!recall("sound", true) || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  wake();
  for (const [delay, pitch, finalPitch, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(pitch, start);
    tone.frequency.exponentialRampToValueAtTime(finalPitch, start + length);
    volume.gain.setValueAtTime(0.09, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
