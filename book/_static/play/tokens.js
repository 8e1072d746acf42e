// course_lib.text.tokenize with spaceless="words". A browser test holds the two together.
Play.tokenize = (() => {
  const scripts = [
    "Han", "Hiragana", "Katakana", "Yi", "Javanese", "Balinese", "Thai", "Lao", "Khmer",
    "Myanmar", "Tai_Le", "New_Tai_Lue", "Tai_Tham", "Tai_Viet", "Ahom",
  ].map((name) => `\\p{Script=${name}}`);
  const spaceless = `(?:(?=[\\p{L}\\p{Nl}])[${scripts.join("")}ー])`;
  const letter = `(?:(?!${spaceless})[\\p{L}\\p{N}_])`;
  const mark = "[\\p{M}\\u200c\\u200d]";
  const joiner = `['·״](?=${letter})|(?<=\\p{Nd})[.,:](?=\\p{Nd})`;
  const word = new RegExp(
    `^(?:${letter}(?:${letter}|${mark}|${joiner})*|${spaceless}(?:${spaceless}|${mark})*)`,
    "u",
  );
  const invisible = /^[\s\p{Cc}\p{Cf}]/u;
  const characters = new Intl.Segmenter();

  return (text) => {
    let rest = text.replaceAll("’", "'").replace(/[\u00ad\ufeff]/g, "");
    rest = rest.toLowerCase().normalize("NFC");
    const tokens = [];
    while (rest) {
      const skipped = invisible.exec(rest)?.[0];
      const token = skipped ?? word.exec(rest)?.[0] ?? characters.segment(rest).containing(0).segment;
      if (!skipped) tokens.push(token);
      rest = rest.slice(token.length);
    }
    return tokens;
  };
})();
