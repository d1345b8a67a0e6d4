-- What a user's configuration may call. See `:help samewise-lua`.
local results = require("samewise.results")
local standings = require("samewise.standings")

local M = {}

local STATES = { checking = "checking…", blocked = "not checked", paused = "paused" }

---A copy of what is known of a buffer, or nil if it is not being checked.
---@param buffer? integer The current one by default.
---@return samewise.Results?
function M.results(buffer)
  local known = results.of_buffer(buffer or 0)
  return known and vim.deepcopy(known)
end

---Such as `samewise: 1 differs, 2 proved`. It has none of the user's text, so needs no escaping.
---@param buffer? integer The current one by default.
---@return string
function M.statusline(buffer)
  local known = results.of_buffer(buffer or 0)
  if not known then
    return ""
  end
  local counts, parts = {}, {}
  for _, entry in ipairs(known.functions) do
    counts[entry.standing] = (counts[entry.standing] or 0) + 1
  end
  for _, standing in ipairs(standings.worst_first) do
    local count = counts[standing.name]
    if count and standing.name ~= "pending" then
      table.insert(parts, ("%d %s"):format(count, count > 1 and standing.plural or standing.name))
    end
  end
  parts[#parts + 1] = STATES[known.state]
  return #parts > 0 and "samewise: " .. table.concat(parts, ", ") or ""
end

return M
