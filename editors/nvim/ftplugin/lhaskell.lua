require("samewise.attach").when_settled(vim.api.nvim_get_current_buf())
