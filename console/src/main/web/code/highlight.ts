import { LanguageDescription } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { classHighlighter, highlightCode } from "@lezer/highlight";

/** A fence may name its language by an extension, such as `py`. */
function findLanguage(name: string): LanguageDescription | null {
  return (
    LanguageDescription.matchLanguageName(languages, name, false) ??
    LanguageDescription.matchFilename(languages, name.slice(name.lastIndexOf("/") + 1)) ??
    LanguageDescription.matchFilename(languages, `.${name.toLowerCase()}`)
  );
}

/** Null if the language is unknown. */
export async function highlight(text: string, languageOrFileName: string): Promise<DocumentFragment | null> {
  const support = await findLanguage(languageOrFileName)?.load();
  if (!support) return null;
  const fragment = document.createDocumentFragment();
  const addToken = (token: string, className: string) =>
    fragment.append(
      className ? Object.assign(document.createElement("span"), { className, textContent: token }) : token,
    );
  highlightCode(text, support.language.parser.parse(text), classHighlighter, addToken, () => fragment.append("\n"));
  return fragment;
}
