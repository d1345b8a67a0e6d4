-- Reads and validates `vim.g.samewise`.
local standings = require("samewise.standings")

local M = {}

---@class samewise.Options
---@field binary? string The program's name or path.
---@field auto_attach? boolean|fun(buffer: integer): boolean Whether to check a file that is opened.
---@field virtual_text? boolean
---@field signs? boolean|table<string, string> A table replaces the signs of some standings.
---@field baseline? string A git revision.
---@field budget? number Seconds for each function.
---@field debounce_ms? number The pause after an edit before a check starts.
---@field liquid? boolean Whether Liquid Haskell, if installed, checks each proof.
---@field harvest? boolean Whether committed and accepted edits are kept as training data.

---@type samewise.Options
local DEFAULTS = { binary = "samewise", auto_attach = true, virtual_text = true, signs = true }

---The ranges of the numbers are the server's to judge.
local TYPES = {
  binary = { "string" },
  auto_attach = { "boolean", "function" },
  virtual_text = { "boolean" },
  signs = { "boolean", "table" },
  baseline = { "string" },
  budget = { "number" },
  debounce_ms = { "number" },
  liquid = { "boolean" },
  harvest = { "boolean" },
}

---@param signs table
---@return string[]
local function problems_of_signs(signs)
  local problems = {}
  for name, sign in pairs(signs) do
    local field = "vim.g.samewise.signs." .. tostring(name)
    local width = type(sign) == "string" and not sign:find("%c") and vim.fn.strwidth(sign)
    if not standings.ranks[name] then
      table.insert(problems, field .. " is not a standing")
    elseif width ~= 1 and width ~= 2 then
      table.insert(problems, field .. " must be a string one or two cells wide")
    end
  end
  return problems
end

---@param given any
---@return string[]
local function problems_of(given)
  if type(given) ~= "table" then
    return { "vim.g.samewise must be a table, not a " .. type(given) }
  end
  local problems = type(given.signs) == "table" and problems_of_signs(given.signs) or {}
  for name, value in pairs(given) do
    local field, types = "vim.g.samewise." .. tostring(name), TYPES[name]
    if not types then
      table.insert(problems, field .. " is not an option")
    elseif not vim.list_contains(types, type(value)) then
      local wanted = table.concat(types, " or a ")
      table.insert(problems, ("%s must be a %s, not a %s"):format(field, wanted, type(value)))
    elseif value ~= value or value == math.huge or value == -math.huge then
      table.insert(problems, field .. " must be finite")
    end
  end
  table.sort(problems)
  return problems
end

---Any problem means no options at all: a misspelt `auto_attach` must not let code run.
---@return samewise.Options? options
---@return string[] problems
function M.read()
  local given = vim.g.samewise
  if given == nil then
    given = {}
  end
  local problems = problems_of(given)
  if #problems > 0 then
    return nil, problems
  end
  local options = vim.tbl_extend("force", DEFAULTS, given)
  if vim.startswith(options.binary, "~") then
    options.binary = vim.fs.normalize(options.binary)
  end
  return options, problems
end

---What to do about a binary that cannot be run, or nil if it can.
---@param options samewise.Options
---@return string?
function M.missing_binary(options)
  if vim.fn.executable(options.binary) == 1 then
    return nil
  end
  return ("cannot find the program `%s`.\n"):format(options.binary)
    .. "In a checkout, run `cargo install --locked --path server/samewise`, "
    .. "or set vim.g.samewise.binary to its path. Then run :Samewise start."
end

return M
