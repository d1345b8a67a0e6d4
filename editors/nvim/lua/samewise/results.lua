-- The latest `samewise/results` of each file.
local M = {}

---@class samewise.Entry
---@field function string
---@field range? lsp.Range Of its name. A removed function has none.
---@field standing string
---@field title string
---@field hint? string

---@class samewise.Results
---@field uri string
---@field version? integer
---@field file string
---@field baseline string
---@field state "checking"|"done"|"blocked"|"paused"|"closed"
---@field problem? string
---@field functions samewise.Entry[]

---The same as haskell-language-server's, since Neovim warns of a buffer that has two.
M.ENCODING = "utf-16"

---These say that a function came or went. Any other standing is a claim about its text.
local OUTLASTS_EDITS = { added = true, removed = true, renamed = true, pending = true }

---@type table<string, samewise.Results>
M.by_uri = {}

local is_announcing = false

local function announce()
  if is_announcing then
    return
  end
  is_announcing = true
  vim.schedule(function()
    is_announcing = false
    vim.api.nvim_exec_autocmds("User", { pattern = "SamewiseResults", modeline = false })
    vim.cmd.redrawstatus({ bang = true })
  end)
end

---@param buffer integer
---@return samewise.Results?
function M.of_buffer(buffer)
  local results = M.by_uri[vim.uri_from_bufnr(buffer)]
  -- With no version they are about the file on disk, which the buffer may have left behind.
  return results and results.version and results or nil
end

---@param results samewise.Results
function M.put(results)
  M.by_uri[results.uri] = results.state ~= "closed" and results or nil
  announce()
end

---The server does this too, but Neovim holds edits back for a moment before it sends them.
---@param results samewise.Results
---@return boolean had_verdicts
function M.withdraw(results)
  local had_verdicts = false
  for _, entry in ipairs(results.functions) do
    if not OUTLASTS_EDITS[entry.standing] then
      entry.standing, entry.title, entry.hint = "pending", "checking…", nil
      had_verdicts = true
    end
  end
  if had_verdicts then
    results.state = "checking"
    announce()
  end
  return had_verdicts
end

function M.forget_all()
  M.by_uri = {}
  announce()
end

return M
