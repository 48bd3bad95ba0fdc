/** Saying a word aloud. Only a voice on the device is used, since any other would send the word away. */

import { useEffect, useState } from "preact/hooks";

function voiceFor(language: string): SpeechSynthesisVoice | undefined {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.startsWith(language),
  );
  return (
    voices.find((voice) => voice.lang === navigator.language) ?? voices.find((voice) => voice.default) ?? voices[0]
  );
}

/** What says a word in `language`, if the device has a voice for it. */
export function useVoice(language: string): ((word: string) => void) | undefined {
  const [voice, setVoice] = useState(() => voiceFor(language));
  useEffect(() => {
    const update = (): void => setVoice(voiceFor(language));
    window.speechSynthesis?.addEventListener("voiceschanged", update);
    return () => window.speechSynthesis?.removeEventListener("voiceschanged", update);
  }, [language]);
  if (!voice) return undefined;
  return (word) => {
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(word), { voice, lang: voice.lang, rate: 0.85 }));
  };
}
