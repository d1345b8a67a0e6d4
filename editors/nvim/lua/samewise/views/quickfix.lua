-- A quickfix list of the changed functions, worst first, that follows later results.
local results = require("samewise.results")
local standings = require("samewise.standings")

local M = {}

local TITLE = "samewise: changed functions"

---@type integer?
local list_id

---@param uri string
---@param range lsp.Range
---@return integer column In bytes, from 1.
local function column_of(uri, range)
  -- Any other column needs the line's text, which may have to be read from the disk.
  if range.start.character == 0 then
    return 1
  end
  return vim.lsp.util.locations_to_items({ { uri = uri, range = range } }, results.ENCODING)[1].col
end

---@param file samewise.Results
---@param entry samewise.Entry
local function item_of(file, entry)
  return {
    filename = vim.uri_to_fname(file.uri),
    lnum = entry.range and entry.range.start.line + 1 or 0,
    col = entry.range and column_of(file.uri, entry.range) or 0,
    valid = 1,
    text = ("%s: %s%s"):format(
      entry["function"],
      entry.title,
      entry.hint and "  " .. entry.hint or ""
    ),
    user_data = {
      rank = standings.rank(entry.standing),
      key = file.uri .. " " .. entry["function"],
    },
  }
end

local function is_before(first, second)
  if first.user_data.rank ~= second.user_data.rank then
    return first.user_data.rank < second.user_data.rank
  elseif first.filename ~= second.filename then
    return first.filename < second.filename
  elseif first.lnum ~= second.lnum then
    return first.lnum < second.lnum
  end
  return first.text < second.text
end

local function items()
  local all = {}
  for _, file in pairs(results.by_uri) do
    for _, entry in ipairs(file.functions) do
      table.insert(all, item_of(file, entry))
    end
    -- A file that could not be checked must not pass for one with no changes.
    if file.problem or (file.state == "blocked" and #file.functions == 0) then
      local title = file.problem and file.problem:match("[^\n]*") or "it does not compile"
      table.insert(
        all,
        item_of(file, { ["function"] = "not checked", standing = "unchecked", title = title })
      )
    end
  end
  table.sort(all, is_before)
  return all
end

---@return table? list Nil once Neovim has dropped it, or something else has taken it over.
local function our_list()
  local list = list_id and vim.fn.getqflist({ id = list_id, title = 0, idx = 0, nr = 0, items = 0 })
  return list and list.id == list_id and list.title == TITLE and list or nil
end

local function follow()
  local list = our_list()
  if not list then
    return
  end
  local current, fresh = vim.tbl_get(list.items, list.idx, "user_data", "key"), items()
  -- The user stays on the same function, wherever its new verdict puts it.
  local index = math.min(list.idx, #fresh)
  for at, item in ipairs(fresh) do
    index = item.user_data.key == current and at or index
  end
  local window = vim.fn.getqflist({ winid = 0 }).winid
  local is_browsing = window == vim.api.nvim_get_current_win()
  local view = is_browsing and vim.fn.winsaveview()
  vim.fn.setqflist(
    {},
    "r",
    { id = list_id, title = TITLE, items = fresh, idx = index > 0 and index or nil }
  )
  if view then
    vim.fn.winrestview(view)
  end
end

function M.open()
  local list = our_list()
  if list then
    vim.cmd("silent " .. list.nr .. "chistory")
    follow()
  else
    vim.fn.setqflist({}, " ", { title = TITLE, items = items(), nr = "$" })
    list_id = vim.fn.getqflist({ id = 0 }).id
  end
  vim.cmd("botright copen")
end

vim.api.nvim_create_autocmd("User", {
  group = vim.api.nvim_create_augroup("samewise.quickfix", {}),
  pattern = "SamewiseResults",
  callback = follow,
})

return M
