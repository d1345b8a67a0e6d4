local t = require("harness")

-- Under each line, what its characters are: Directive, Special, Keyword, or nothing of ours.
local SAMPLE = {
  { "module M where", "" },
  { "-- | Halves.", "" },
  { "-- samewise: assume n >= 0", "   DDDDDDDDDDDDDDDD SSSSSS" },
  { "--samewise :  assume(even n)", "  DDDDDDDDDDDDDDDDDDSSSSSSSS" },
  { "-- samewise: assumes nothing", "" },
  { "{-@ half :: Nat", "DDDSSSSSSSSSSSS" },
  { "  -> Nat @-}", "SSSSSSSSSDDD" },
  { "half n = n -- samewise: assume n", "" },
  { "", "" },
  { "{-@ measure size @-}", "DDDSKKKKKKKSSSSSSDDD" },
  { "{- plain -}", "" },
  { "-- samewise: assume ok", "   DDDDDDDDDDDDDDDD SS" },
  { 'text = "{-@ no @-}"', "" },
}

-- Each letter has a colour, which is read back from the screen. `c` is the user's own query's.
local LETTERS = { [101] = "D", [102] = "S", [103] = "K", [104] = "c" }
local GROUPS = {
  { "samewiseAssume", "samewiseLiquidDelimiter", "@keyword.directive.samewise" },
  { "samewiseCondition", "samewiseLiquid", "@string.special.samewise" },
  { "samewiseLiquidKeyword", "@keyword.samewise" },
  { "@own" },
}
for index, groups in ipairs(GROUPS) do
  for _, group in ipairs(groups) do
    vim.api.nvim_set_hl(0, group, { fg = 100 + index, ctermfg = 100 + index })
  end
end
-- The first call resets the screen's attributes.
vim.api.nvim__inspect_cell(1, 0, 0)

local function show(lines, filetype)
  vim.bo.buftype = "nofile"
  vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
  vim.bo.filetype = filetype
end

local function show_sample()
  show(
    vim.tbl_map(function(pair)
      return pair[1]
    end, SAMPLE),
    "haskell"
  )
end

local function letters(row)
  vim.cmd("redraw!")
  local all = vim.fn.getline(row):gsub("().", function(column)
    return LETTERS[vim.api.nvim__inspect_cell(1, row - 1, column - 1)[2].foreground] or " "
  end)
  return (all:gsub(" +$", ""))
end

local function check_sample()
  for row, pair in ipairs(SAMPLE) do
    t.equal(pair, { pair[1], (letters(row):gsub("c", " "):gsub(" +$", "")) })
  end
end

t.test("regex syntax", function()
  show_sample()
  check_sample()
end)

t.test("regex syntax in a literate file", function()
  show({ "Prose.", "", "> -- samewise: assume ok", "> f ok = 1" }, "lhaskell")
  t.equal("     DDDDDDDDDDDDDDDD SS", letters(3))
end)

t.test("tree-sitter queries, which extend the user's own", function()
  local own = vim.fn.tempname()
  require("user").write(own .. "/queries/haskell/highlights.scm", "[(comment) (haddock)] @own")
  vim.opt.runtimepath:prepend(own)
  assert(vim.treesitter.language.add("haskell", { path = vim.env.HASKELL_PARSER }))
  show_sample()
  vim.treesitter.start()
  t.await("the first highlights", function()
    return letters(3) ~= ""
  end)
  t.equal("cccDDDDDDDDDDDDDDDDcSSSSSS", letters(3))
  check_sample()
end)

t.run()
