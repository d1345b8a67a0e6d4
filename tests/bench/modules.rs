//! The modules that are edited.

/// The line, counted from 0, that holds [`equation`].
pub const EDITED_LINE: u32 = 4;

/// Each is a slip that QuickCheck finds too, and no two are alike, so no cache can help.
pub fn equation(edit: usize) -> String {
    format!("total xs = sum (map (* 2) (filter (> 0) xs)) + {edit} * length (drop 1 xs)")
}

/// A function, an untouched copy for QuickCheck, a caller of one of them, and ordinary code up to `lines`.
pub fn module(lines: usize, edit: usize, has_caller: bool) -> String {
    let callee = if has_caller { "total" } else { "original" };
    let mut text = format!(
        "module Bench where\n\n\ntotal :: [Int] -> Int\n{}\n\noriginal :: [Int] -> Int\n{}\n\
         doubled :: [Int] -> Int\ndoubled xs = 2 * {callee} xs\n",
        equation(edit),
        equation(0).replace("total", "original"),
    );
    for n in 0..lines.saturating_sub(10) / 10 {
        let callee = if n % 8 == 0 {
            "sum".to_owned()
        } else {
            format!("score{}", n - 1)
        };
        text += &format!(
            "\nscore{n} :: [Int] -> Int\nscore{n} [] = {n}\nscore{n} (x : rest)\n\
             \x20 | x > {n} = x * 2 + score{n} rest\n  | otherwise = {callee} (filter even rest)\n\n\
             label{n} :: Maybe Int -> String\nlabel{n} = maybe \"none\" (\\v -> show (score{n} [v]))\n\n"
        );
    }
    text
}
