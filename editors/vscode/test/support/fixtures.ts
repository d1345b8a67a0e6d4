export const maths = `module Maths where

half :: Int -> Int
half n = n \`div\` 2

double :: Int -> Int
double n = n * 2

twice :: Int -> Int
twice n = n + n

label :: Bool -> String
label _ = "a"
`;

/** The lines of `maths` that hold these functions' equations. */
export const lineOf = { half: 4, double: 7, label: 13 };

export function flag(value: string): string {
  return `module Flag where\n\nflag :: Bool\nflag = ${value}\n`;
}
