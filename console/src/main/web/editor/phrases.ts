import { EditorState } from "@codemirror/state";
import { say } from "../page/language.ts";

const FRENCH = {
  Find: "Rechercher",
  Replace: "Remplacer",
  next: "suivant",
  previous: "précédent",
  all: "tout",
  "match case": "respecter la casse",
  regexp: "expression régulière",
  "by word": "mot entier",
  replace: "remplacer",
  "replace all": "tout remplacer",
  close: "fermer",
  "current match": "résultat actuel",
  "on line": "à la ligne",
  "replaced $ matches": "$ résultats remplacés",
  "replaced match on line $": "résultat remplacé à la ligne $",
  "Go to line": "Aller à la ligne",
  go: "aller",
  "Fold line": "Replier la ligne",
  "Unfold line": "Déplier la ligne",
  "Folded lines": "Lignes repliées",
  "Unfolded lines": "Lignes dépliées",
  to: "à",
  "folded code": "code replié",
  unfold: "déplier",
  "Control character": "Caractère de contrôle",
  "Selection deleted": "Sélection supprimée",
  Completions: "Suggestions",
};

/** What CodeMirror itself says. */
export const phrases = EditorState.phrases.of({
  ...(document.documentElement.lang === "fr" ? FRENCH : {}),
  Accept: say("Keep mine", "Garder mes lignes"),
  Reject: say("Take the disk’s", "Prendre celles du disque"),
});
