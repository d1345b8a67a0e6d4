-- Virtual text and signs beside the changed functions.
local standings = require("samewise.standings")

local M = {}

local namespace = vim.api.nvim_create_namespace("samewise")
---Below the signs of diagnostics, as a compile error matters more.
local SIGN_PRIORITY = 9

---@param entry samewise.Entry
---@param options samewise.Options
---@return vim.api.keyset.set_extmark
local function decoration(entry, options)
  local standing = standings.worst_first[standings.rank(entry.standing)]
  local mark = { strict = false, hl_mode = "combine", priority = SIGN_PRIORITY }
  if options.virtual_text then
    mark.virt_text = { { " " .. entry.title, standing.group } }
    if entry.hint then
      vim.list_extend(mark.virt_text, { { "  " }, { entry.hint, "SamewiseCounterexample" } })
    end
  end
  local signs = options.signs
  if signs then
    mark.sign_text = type(signs) == "table" and signs[entry.standing] or standing.sign
    mark.sign_hl_group = standing.group
  end
  return mark
end

---Where a function's name is now. Its mark has followed any edits since the results came.
---@param buffer integer
---@param index integer In the results' list of functions, which is also its mark's id.
---@return integer? line From 0.
function M.line(buffer, index)
  return vim.api.nvim_buf_get_extmark_by_id(buffer, namespace, index, {})[1]
end

---@param buffer integer
---@param index integer
---@param line? integer
---@param mark vim.api.keyset.set_extmark
local function place(buffer, index, line, mark)
  if line then
    mark.id = index
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, mark)
  end
end

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param buffer integer
---@param results samewise.Results For the buffer's present text.
---@param options samewise.Options
function M.draw(buffer, results, options)
  M.clear(buffer)
  for index, entry in ipairs(results.functions) do
    place(buffer, index, entry.range and entry.range.start.line, decoration(entry, options))
  end
  if results.problem then
    local title = "samewise: not checked: " .. results.problem:match("[^\n]*")
    local problem = { ["function"] = "", standing = "unchecked", title = title }
    place(buffer, #results.functions + 1, 0, decoration(problem, options))
  end
end

---Changes what the marks say, and leaves them where edits have moved them.
---@param buffer integer
---@param results samewise.Results
---@param options samewise.Options
function M.relabel(buffer, results, options)
  for index, entry in ipairs(results.functions) do
    place(buffer, index, M.line(buffer, index), decoration(entry, options))
  end
end

return M
