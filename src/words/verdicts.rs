//! The sentences of a verdict.

use super::{Code, Count, Number, messages};

messages! {
    /// The frame around what a check found.
    pub enum Verdict {
        Passed => "Passed.",
        NotAttempted => "Not attempted yet.",
        NotChecked => "Not checked.",
        NotYet => "Not yet.",
        RightOn { inputs: Count } => "Right on {inputs}.",
        StillToDo => "The code reached a `todo!()`. Take that out, and finish the function.",
        NoInputs => "The checker has 0 inputs, but needs at least 1.",
        NoAnswers =>
            "This check has no stored answers yet. The teacher stores them with \
             `boardwork run --starter`.",
        StaleAnswers =>
            "This check's stored answers don't fit its inputs. If you changed the check, undo that. \
             The teacher can store new answers with `boardwork run --starter`.",
        CheckerFailed { input: String, reason: String } =>
            "The checker's own code failed for {input}. {reason}",
        Refused { reason: String } => "Marking would give this no points. {reason}",
        FailsFor { input: Code } => "It fails for {input}.",
        FailsHiddenInput { input: Code } =>
            "It fails for {input}, though it passes the notebook's check.",
        CallsSolver { solver: String } =>
            "The code calls `{solver}`, which is one of the course's own solvers. An answer must \
             do that work itself, or it earns no marks.",
        LikelyMistake => "Likely mistake:",
        Clue => "Clue:",
        Printed { input: Code } => "For {input} it printed:",
        RunningOn { input: Code } => "Your code, running on {input}:",
        AddWatch { attribute: Code } =>
            "To step through your code here, put {attribute} above each of its functions.",
        AddWatchTo { function: Code, attribute: Code } =>
            "The player has no steps of {function}. If that function is yours, put {attribute} \
             above it.",
    }

    /// The rule on its method that an answer breaks.
    pub enum Method {
        Unwatched =>
            "Your answers are right, but the check can't see how your code works. Put `#[watch]` \
             above each of your functions.",
        NoRecursion =>
            "Your answers are right, but the task asks for recursion, and no function calls itself.",
        NoRecursionSeen =>
            "Your answers are right, but the task asks for recursion, and the check saw no function \
             call itself. If a helper of yours does, put `#[watch]` above that helper.",
        Token { function: String } =>
            "Your answers are right, but the task asks for recursion that does the work. \
             `{function}` calls itself, but the answers stay right when the check skips its deeper \
             calls.",
        Loops { loops: Count, limit: Number } =>
            "Your answers are right, but your code has {loops}, and the task allows {limit}.",
        Calls { calls: Count, limit: Count } =>
            "The answer is right, but it takes {calls}. For this input, the task allows {limit}.",
        EndlessCalls { limit: Count } =>
            "For this input, the task allows {limit}. The code made more, and then ran out of time.",
    }

    /// How an answer differs from the right one.
    pub enum Mismatch {
        Unequal { given: String, wanted: String } => "You gave {given}, but the answer is {wanted}.",
        NotRight { given: String } => "You gave {given}, which isn't the answer.",
        LooksEqual { given: String } =>
            "You gave {given}. The answer starts the same, but isn't equal.",
        FirstWrongAt { position: Number } => "Your list first goes wrong at position {position}.",
        Length { given: Number, wanted: Number } =>
            "The length of your list is {given}, and should be {wanted}.",
        GoesOnWith { item: String } => "It goes on with {item}.",
        StopsBefore { item: String } => "It stops before {item}.",
        Extra { item: String } => "{item} doesn't belong in the list.",
        Missing { item: String } => "{item} is missing.",
        Repeated { item: String } => "{item} is listed more than once.",
    }
}
