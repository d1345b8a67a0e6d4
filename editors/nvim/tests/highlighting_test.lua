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

local LETTERS = {
  samewiseAssume = "D",
  samewiseCondition = "S",
  samewiseLiquid = "S",
  samewiseLiquidDelimiter = "D",
  samewiseLiquidKeyword = "K",
  ["keyword.directive.samewise"] = "D",
  ["string.special.samewise"] = "S",
  ["keyword.samewise"] = "K",
}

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

---@param name_at fun(row: integer, column: integer): string? Both count from 1.
local function letters(row, name_at)
  local all = vim.fn.getline(row):gsub("().", function(column)
    return LETTERS[name_at(row, column)] or " "
  end)
  return (all:gsub(" +$", ""))
end

local function check_sample(name_at)
  for row, pair in ipairs(SAMPLE) do
    t.equal(pair, { pair[1], letters(row, name_at) })
  end
end

local function syntax_at(row, column)
  return vim.fn.synIDattr(vim.fn.synID(row, column, 1), "name")
end

t.test("regex syntax", function()
  show_sample()
  check_sample(syntax_at)
end)

t.test("regex syntax in a literate file", function()
  show({ "Prose.", "", "> -- samewise: assume ok", "> f ok = 1" }, "lhaskell")
  t.equal("     DDDDDDDDDDDDDDDD SS", letters(3, syntax_at))
end)

t.test("tree-sitter queries, which extend the user's own", function()
  local own = vim.fn.tempname()
  require("user").write(own .. "/queries/haskell/highlights.scm", "[(comment) (haddock)] @comment")
  vim.opt.runtimepath:prepend(own)
  assert(vim.treesitter.language.add("haskell", { path = vim.env.HASKELL_PARSER }))
  show_sample()
  vim.treesitter.start()
  vim.treesitter.get_parser():parse(true)
  local function capture_at(row, column)
    local captures = vim.treesitter.get_captures_at_pos(0, row - 1, column - 1)
    return #captures > 0 and captures[#captures].capture or nil
  end
  t.equal("comment", capture_at(3, 1))
  check_sample(capture_at)
end)

t.run()
