-- The changed function that a subcommand is about.
local marks = require("samewise.views.marks")
local messages = require("samewise.messages")
local results = require("samewise.results")

local M = {}

---@class samewise.Target
---@field name string
---@field line integer From 0.

---The current buffer's, in source order.
---@return samewise.Target[]
local function all()
  local known, targets = results.of_buffer(0), {}
  for index, entry in ipairs(known and known.functions or {}) do
    local line = marks.line(0, index)
    if line then
      table.insert(targets, { name = entry["function"], line = line })
    end
  end
  return targets
end

---@return string[]
function M.names()
  return vim.tbl_map(function(target)
    return target.name
  end, all())
end

---Tells the user if it is not.
function M.is_buffer_checked()
  local is_attached = #vim.lsp.get_clients({ name = "samewise", bufnr = 0 }) > 0
  if not is_attached then
    messages.warn("this buffer is not being checked. See :Samewise start.")
  end
  return is_attached
end

---With no name, the last one that starts at or above the cursor, or else the first.
---@param name? string
---@return samewise.Target? target The user is told if there is none.
function M.find(name)
  if not M.is_buffer_checked() then
    return nil
  end
  local found
  for _, target in ipairs(all()) do
    if target.name == name or (not name and (not found or target.line < vim.fn.line("."))) then
      found = target
    end
  end
  if not found then
    local problem = vim.tbl_get(results.of_buffer(0) or {}, "problem")
    messages.say(
      problem
        or (name and ("`%s` has not changed."):format(name) or "no function here has changed.")
    )
  end
  return found
end

return M
