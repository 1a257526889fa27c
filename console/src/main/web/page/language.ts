/** The sentence in the page's language, which the server has chosen. */
export function say(english: string, french: string): string {
  return document.documentElement.lang === "fr" ? french : english;
}
