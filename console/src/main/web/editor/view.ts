import { indentWithTab } from "@codemirror/commands";
import { indentUnit, LanguageDescription, syntaxHighlighting } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { Compartment, type Extension, StateEffect, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { report } from "../page/toast.ts";
import { phrases } from "./phrases.ts";

const theme = new Compartment();
const pageTheme = () => EditorView.darkTheme.of(document.documentElement.dataset.theme === "dark");

export function followTheme(view: EditorView): void {
  view.dispatch({ effects: theme.reconfigure(pageTheme()) });
}

/** A CodeMirror for one file, coloured by its name once that language has loaded. */
export function createView(path: string, doc: Text, extensions: Extension): EditorView {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const view = new EditorView({
    doc,
    extensions: [
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of(indentationOf(name, doc.toString())),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path }),
      theme.of(pageTheme()),
      phrases,
      extensions,
    ],
  });
  LanguageDescription.matchFilename(languages, name)
    ?.load()
    .then((language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }), report);
  return view;
}

function indentationOf(name: string, text: string): string {
  if (/^makefile$/i.test(name)) return "\t";
  return /^(\t| {4}| {2})(?=\S)/m.exec(text)?.[1] ?? "  ";
}
