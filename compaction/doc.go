// Package compaction finds the user's standing instructions that a summary of the
// conversation dropped or changed.
//
// [Extract] finds the constraints in a message, and [Verify] checks one against a
// summary. An [Auditor] does both over a whole session: it knows which constraints
// still bind and which each compaction removed from view. [Restoration] words the
// lost ones for the model, and a [Record] is a line of the ledger.
//
// All of it goes by grammar and shared words, in English and Chinese, with no model.
// It errs towards calling a paraphrase lost rather than a changed rule kept.
package compaction
