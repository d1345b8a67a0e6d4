-- How each standing of `samewise/results` is ranked and drawn.
local M = {}

---@class samewise.Standing
---@field name string
---@field plural? string
---@field sign string
---@field group string Its highlight group.

---@type samewise.Standing[]
M.worst_first = {
  { name = "differs", plural = "differ", sign = "≠", group = "SamewiseDiffers" },
  { name = "hangs", plural = "hang", sign = "∞", group = "SamewiseDiffers" },
  { name = "no longer hangs", plural = "no longer hang", sign = "!", group = "SamewiseNotice" },
  { name = "unchecked", sign = "?", group = "SamewiseNotice" },
  { name = "pending", sign = "·", group = "SamewiseQuiet" },
  { name = "tested", sign = "≈", group = "SamewiseTested" },
  { name = "proved", sign = "✓", group = "SamewiseProved" },
  { name = "internal", sign = "~", group = "SamewiseQuiet" },
  { name = "accepted", sign = "*", group = "SamewiseQuiet" },
  { name = "added", sign = "+", group = "SamewiseQuiet" },
  { name = "removed", sign = "-", group = "SamewiseQuiet" },
  { name = "renamed", sign = "→", group = "SamewiseQuiet" },
}

---@type table<string, integer>
M.ranks = {}
for rank, standing in ipairs(M.worst_first) do
  M.ranks[standing.name] = rank
end

---A standing that only a newer server knows counts as `unchecked`.
---@param name string
---@return integer
function M.rank(name)
  return M.ranks[name] or M.ranks.unchecked
end

local LINKS = {
  SamewiseDiffers = "DiagnosticWarn",
  SamewiseNotice = "DiagnosticInfo",
  SamewiseTested = "DiagnosticHint",
  SamewiseProved = "DiagnosticOk",
  SamewiseQuiet = "Comment",
  SamewiseCounterexample = "DiagnosticVirtualTextWarn",
}
for group, link in pairs(LINKS) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end

return M
