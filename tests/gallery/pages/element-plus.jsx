import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp, reactive, watch } from "vue";

const template = `
<el-form label-position="top" size="small">
  <el-form-item label="Company"><el-input class="text" v-model="form.company" clearable /></el-form-item>
  <el-form-item label="Currency"><el-select class="select" v-model="form.currency"><el-option v-for="name in ['Euro', 'Yen']" :key="name" :label="name" :value="name" /></el-select></el-form-item>
  <el-form-item label="Teams"><el-select class="several" v-model="form.teams" multiple><el-option v-for="name in ['Audit', 'Sales', 'Support']" :key="name" :label="name" :value="name" /></el-select></el-form-item>
  <el-form-item label="Due date"><el-date-picker v-model="form.due" value-format="YYYY-MM-DD" /></el-form-item>
  <el-form-item label="Email alerts"><el-switch v-model="form.alerts" /></el-form-item>
  <el-form-item label="Volume"><el-slider v-model="form.volume" :step="10" /></el-form-item>
</el-form>
<div>
  <el-checkbox v-model="form.paid" label="Paid" />
  <el-radio-group v-model="form.period"><el-radio value="Monthly">Monthly</el-radio><el-radio value="Yearly">Yearly</el-radio></el-radio-group>
  <el-tabs v-model="form.tab"><el-tab-pane label="General" name="general" /><el-tab-pane label="Billing" name="billing" /></el-tabs>
</div>`;

createApp({
  template,
  setup() {
    const form = reactive({
      company: "",
      currency: "Euro",
      teams: ["Audit"],
      due: "",
      alerts: false,
      volume: 30,
      paid: false,
      period: "Monthly",
      tab: "general",
    });
    for (const key of Object.keys(form)) watch(() => form[key], report);
    return { form };
  },
})
  .use(ElementPlus)
  .mount("#app");
