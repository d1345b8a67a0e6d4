-- A passing window in the corner, for messages that the command line has no room for.
local M = {}

local WIDEST = 76
local SHORTEST_STAY_MS = 4000
local STAY_PER_BYTE_MS = 50

---@type integer?
local window
---@type string[]
local lines = {}
local timer = assert(vim.uv.new_timer())

local function close_window()
  if window and vim.api.nvim_win_is_valid(window) then
    vim.api.nvim_win_close(window, true)
  end
  window = nil
end

---Windows can be neither opened nor closed from the command-line window.
---@param action fun()
local function when_allowed(action)
  if vim.fn.getcmdwintype() == "" then
    action()
  else
    vim.api.nvim_create_autocmd(
      "CmdwinLeave",
      { once = true, callback = vim.schedule_wrap(action) }
    )
  end
end

local function draw()
  close_window()
  if #lines == 0 then
    return
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].bufhidden = "wipe"
  local longest = math.max(unpack(vim.tbl_map(vim.fn.strdisplaywidth, lines)))
  window = vim.api.nvim_open_win(buffer, false, {
    relative = "editor",
    anchor = "SE",
    row = vim.o.lines - vim.o.cmdheight - 1,
    col = vim.o.columns,
    width = math.max(1, math.min(longest, WIDEST, vim.o.columns - 2)),
    height = 1,
    style = "minimal",
    border = "rounded",
    focusable = false,
    noautocmd = true,
  })
  vim.wo[window][0].wrap, vim.wo[window][0].linebreak = true, true
  local height = vim.api.nvim_win_text_height(window, {}).all
  local tallest = math.ceil(vim.o.lines / 2)
  vim.api.nvim_win_set_config(window, {
    height = math.min(height, tallest),
    footer = height > tallest and " more in :Samewise log " or nil,
  })
end

---The text goes above any that is still shown.
---@param text string
function M.show(text)
  lines = vim.list_extend(vim.split(text, "\n"), lines)
  when_allowed(draw)
  timer:start(SHORTEST_STAY_MS + STAY_PER_BYTE_MS * math.min(#text, 400), 0, function()
    lines = {}
    vim.schedule(function()
      when_allowed(draw)
    end)
  end)
end

return M
