import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Autocomplete,
  Button,
  Checkbox,
  FormControlLabel,
  Menu,
  MenuItem,
  Radio,
  RadioGroup,
  Slider,
  Switch,
  Tab,
  Tabs,
  TextField,
  Typography,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const items = (names) =>
  names.map((name) => (
    <MenuItem key={name} value={name}>
      {name}
    </MenuItem>
  ));
const value = (event) => report(event.target.value);
const checked = (event) => report(event.target.checked);

function Page() {
  const [anchor, setAnchor] = useState(null);
  const [tab, setTab] = useState(0);
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <TextField className="text" label="Company" required helperText="As on the invoice" onChange={value} />
      <TextField className="select" select label="Currency" defaultValue="Euro" onChange={value}>
        {items(["Euro", "Yen", "Peso"])}
      </TextField>
      <TextField
        className="several"
        select
        label="Teams"
        defaultValue={["Audit"]}
        slotProps={{ select: { multiple: true } }}
        onChange={value}
      >
        {items(["Audit", "Sales", "Support"])}
      </TextField>
      <Autocomplete
        options={["Bergen", "Lima", "Osaka"]}
        onChange={(_, city) => report(city)}
        renderInput={(params) => <TextField {...params} className="auto" label="City" />}
      />
      <FormControlLabel control={<Switch onChange={checked} />} label="Email alerts" />
      <FormControlLabel control={<Checkbox onChange={checked} />} label="Paid" />
      <RadioGroup row defaultValue="Monthly" onChange={value}>
        {["Monthly", "Yearly"].map((name) => (
          <FormControlLabel key={name} value={name} control={<Radio />} label={name} />
        ))}
      </RadioGroup>
      <div>
        <Typography id="volume">Volume</Typography>
        <Slider aria-labelledby="volume" defaultValue={30} step={10} onChange={(_, level) => report(level)} />
      </div>
      <Tabs
        value={tab}
        onChange={(_, index) => {
          setTab(index);
          report(index);
        }}
      >
        <Tab label="General" />
        <Tab label="Billing" />
      </Tabs>
      <Accordion onChange={(_, open) => report(open)}>
        <AccordionSummary>Advanced</AccordionSummary>
        <AccordionDetails>More settings</AccordionDetails>
      </Accordion>
      <DatePicker label="Due date" onChange={(day) => report(day?.format("YYYY-MM-DD"))} />
      <Button onClick={(event) => setAnchor(event.currentTarget)}>Actions</Button>
      <Menu
        anchorEl={anchor}
        open={!!anchor}
        onClose={() => setAnchor(null)}
        onClick={(event) => {
          setAnchor(null);
          report(event.target.textContent);
        }}
      >
        {items(["Archive", "Duplicate"])}
      </Menu>
    </LocalizationProvider>
  );
}

createRoot(document.getElementById("app")).render(<Page />);
