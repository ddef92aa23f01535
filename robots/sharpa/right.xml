<mujoco model="sharpa_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0466609 -0.0046484 0.0046026" mass="0.6506" fullinertia="0.000296019 0.000793355 0.000672987 -0.00010576 2.30882e-05 1.90102e-06" />
      <geom type="box" size="0.0199999996 0.0272599999 0.0329400003" pos="0.05527 -0.0039 0.00419" quat="0.51225 0.43099 0.58847 -0.45337" />
      <geom type="box" size="0.01272 0.0169900004 0.0287999995" pos="0.08731 0.00129 -0.00044" quat="0.6207 0.63811 0.31725 -0.32695" />
      <geom type="box" size="0.0221599992 0.0128800003 0.0281600002" pos="0.01814 -0.0106 0.00275" quat="0.47282 0.51464 0.50723 -0.50428" />
      <body name="right_thumb_CMC_VL" pos="0.0274616 0.0159917 -0.006769" quat="0.5102923 -0.4894928 -0.4894932 0.5102891">
        <joint name="right_thumb_CMC_FE" axis="0 0 1" range="-0.1745 1.9199" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
        <inertial pos="-0.00065 0.0002 0" mass="0.0025" fullinertia="2.0801e-07 1.3901e-07 2.6001e-07 1.853e-08 -5.45832e-24 2.59052e-23" />
        <body name="right_thumb_MC" pos="0 -0.005 0" quat="0.65328 -0.6532824 0.2705982 0.2705991">
          <joint name="right_thumb_CMC_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
          <inertial pos="0.03643 -0.01024 0.00517" mass="0.13587" fullinertia="1.922e-05 4.3621e-05 4.6191e-05 -1.981e-08 5.1687e-07 -1.534e-06" />
          <geom type="capsule" size="0.01413" fromto="0.05164 -0.01432 0.00724 0.02036 -0.01585 0.00769" />
          <geom type="capsule" size="0.0144" fromto="0.05898 -0.00713 0.00958 0.02801 -0.00431 0.01424" />
          <site name="right_thumb_knuckle" pos="0 0 0.0070324" size="0.002" />
          <body name="right_thumb_MCP_VL" pos="0.065 -0.006 0.010392" quat="0.9659257 0.2588196 0 0">
            <joint name="right_thumb_MCP_FE" axis="0 0 1" range="-0.5236 1.3963" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0 0 0" mass="8e-05" fullinertia="6.401e-08 3.801e-08 7.901e-08 -1.61e-09 -3.45984e-24 -4.23779e-24" />
            <site name="right_thumb_bend" pos="0 0 -3.09e-05" size="0.002" />
            <body name="right_thumb_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
              <joint name="right_thumb_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
              <inertial pos="0.021256 -0.00095 -0.00092" mass="0.03078" fullinertia="1.25501e-06 6.04701e-06 5.91501e-06 -4e-07 -4.267e-08 2.004e-08" />
              <geom type="capsule" size="0.009" fromto="0.03716 0.00105 -8e-05 0.01523 -0.00029 0.00242" />
              <geom type="capsule" size="0.00995" fromto="0.03604 -0.00067 -0.00071 0.01613 0.00019 -0.00369" />
              <body name="right_thumb_DP" pos="0.039 0 0" quat="0.7071055 0.7071081 0 0">
                <joint name="right_thumb_IP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
                <inertial pos="0.0082182 -0.0017772 -0.0009972" mass="0.007981" fullinertia="3.15157e-07 1.04543e-06 1.06649e-06 -1.01156e-07 7.17504e-08 -1.41813e-08" />
                <geom type="capsule" size="0.00722" fromto="0.02481 -0.00449 5e-05 0.00566 -0.00493 0.00018" />
                <geom type="capsule" size="0.00937" fromto="0.0186 -0.00269 1e-05 0.01158 -0.001 4e-05" />
                <site name="right_thumb_tip" pos="0.027611 1e-07 1e-07" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
      <body name="right_index_MCP_VL" pos="0.1022714 0.0202915 -0.0008744" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_index_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <geom type="capsule" size="0.00701" fromto="0.004 -0.00405 0.00019 -0.0039 -0.003 -9e-05" />
        <geom type="capsule" size="0.00725" fromto="0.0034 0.00496 -4e-05 -0.00254 0.00437 -4e-05" />
        <site name="right_index_knuckle" pos="0 0 0.0001271" size="0.002" />
        <body name="right_index_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_index_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00988" fromto="0.04416 -0.0006 -0.00089 0.01779 0.00016 -0.00243" />
          <geom type="capsule" size="0.00828" fromto="0.04602 0.00176 -7e-05 0.01644 -0.0005 0.00426" />
          <body name="right_index_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_index_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.00942" fromto="0.02706 -0.00071 -6e-05 0.00798 -0.00122 -8e-05" />
            <site name="right_index_bend" pos="0 0 0.0001271" size="0.002" />
            <body name="right_index_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_index_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10588e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00818" fromto="0.01875 -0.00186 0 0.00788 -0.00162 0" />
              <site name="right_index_tip" pos="0.026009 1e-07 1e-07" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_middle_MCP_VL" pos="0.1053103 -8.5e-06 0" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_middle_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <geom type="capsule" size="0.00743" fromto="-0.00226 0.00437 0 -0.00304 -0.00312 0" />
        <geom type="capsule" size="0.00739" fromto="0.00281 0.00489 1e-05 0.00342 -0.00415 3e-05" />
        <site name="right_middle_knuckle" pos="0 0 8.5e-06" size="0.002" />
        <body name="right_middle_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_middle_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00998" fromto="0.04392 -0.0004 -0.00081 0.01788 0.0001 -0.00245" />
          <geom type="capsule" size="0.00827" fromto="0.04567 0.00174 0.00022 0.01639 -0.00045 0.00414" />
          <body name="right_middle_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_middle_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.0094" fromto="0.02714 -0.00077 5e-05 0.0083 -0.00114 -9e-05" />
            <site name="right_middle_bend" pos="0 0 8.5e-06" size="0.002" />
            <body name="right_middle_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_middle_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10589e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00819" fromto="0.01875 -0.00184 -4e-05 0.00799 -0.00162 -7e-05" />
              <site name="right_middle_tip" pos="0.0260093 0 0" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_ring_MCP_VL" pos="0.099253 -0.0203085 -0.0012492" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_ring_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <site name="right_ring_knuckle" pos="0 0 0.0001271" size="0.002" />
        <body name="right_ring_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_ring_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00995" fromto="0.04409 0.00039 -0.00094 0.01797 -1e-05 -0.00243" />
          <geom type="capsule" size="0.00821" fromto="0.04587 -0.00158 8e-05 0.01642 0.00022 0.00427" />
          <body name="right_ring_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_ring_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.00941" fromto="0.02705 -0.00079 9e-05 0.00816 -0.00119 -9e-05" />
            <site name="right_ring_bend" pos="0 0 0.0001271" size="0.002" />
            <body name="right_ring_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_ring_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76891e-09 6.10588e-09 -8.98585e-10" />
              <geom type="capsule" size="0.0082" fromto="0.01875 -0.00188 -3e-05 0.0079 -0.00167 3e-05" />
              <site name="right_ring_tip" pos="0.0260093 1e-07 1e-07" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_pinky_MC" pos="0.0928482 -0.0363085 -0.0108512" quat="1.5e-06 -0.7216575 3.6e-06 -0.6922503">
        <joint name="right_pinky_CMC" axis="0 0 1" range="0 0.2618" armature="0.000272359" damping="4.2e-05" frictionloss="0.012" />
        <inertial pos="0.0107985 0.005988 -0.0335125" mass="0.12541" fullinertia="3.7226e-05 4.4739e-05 1.7056e-05 -3.22784e-08 7.9079e-07 1.019e-06" />
        <geom type="capsule" size="0.01408" fromto="0.01362 0.00521 -0.00544 0.0203 0.00521 -0.04425" />
        <geom type="capsule" size="0.01275" fromto="0.00109 0.00527 -0.01418 0.00083 0.00465 -0.04718" />
        <body name="right_pinky_MCP_VL" pos="0.00836 0.0048 0" quat="0.4999982 0.5 -0.5 0.5000018">
          <joint name="right_pinky_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 -6.1057e-24 -1.39968e-23" />
          <site name="right_little_knuckle" pos="0 0 1.75e-05" size="0.002" />
          <body name="right_pinky_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
            <joint name="right_pinky_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
            <geom type="capsule" size="0.00856" fromto="0.0458 0.00108 0.0001 0.01668 -0.0004 0.00379" />
            <geom type="capsule" size="0.00985" fromto="0.04447 -0.00035 -0.00088 0.01796 1e-05 -0.00258" />
            <body name="right_pinky_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
              <joint name="right_pinky_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
              <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
              <geom type="capsule" size="0.00934" fromto="0.0273 -0.00074 1e-05 0.00784 -0.0012 -2e-05" />
              <site name="right_little_bend" pos="0 0 1.75e-05" size="0.002" />
              <body name="right_pinky_DP" pos="0.0315 0 0" quat="1 0 0 0">
                <joint name="right_pinky_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
                <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10588e-09 -8.98585e-10" />
                <geom type="capsule" size="0.00821" fromto="0.01872 -0.00184 1e-05 0.00776 -0.00174 1e-05" />
                <site name="right_little_tip" pos="0.026009 1e-07 1e-07" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_thumb_MC" />
    <exclude body1="right_palm" body2="right_index_MCP_VL" />
    <exclude body1="right_palm" body2="right_index_PP" />
    <exclude body1="right_palm" body2="right_middle_MCP_VL" />
    <exclude body1="right_palm" body2="right_middle_PP" />
    <exclude body1="right_palm" body2="right_ring_PP" />
    <exclude body1="right_palm" body2="right_pinky_MC" />
    <exclude body1="right_palm" body2="right_pinky_PP" />
    <exclude body1="right_thumb_MC" body2="right_thumb_PP" />
    <exclude body1="right_index_PP" body2="right_middle_PP" />
    <exclude body1="right_pinky_MC" body2="right_pinky_PP" />
  </contact>
  <actuator>
    <position name="right_thumb_CMC_FE" joint="right_thumb_CMC_FE" kp="6.95" kv="0.283935" ctrlrange="-0.1745 1.9199" forcerange="-3.3 3.3" />
    <position name="right_thumb_CMC_AA" joint="right_thumb_CMC_AA" kp="13.2" kv="0.402386" ctrlrange="-0.3491 0.3491" forcerange="-3.3 3.3" />
    <position name="right_thumb_MCP_FE" joint="right_thumb_MCP_FE" kp="4.76" kv="0.203544" ctrlrange="-0.5236 1.3963" forcerange="-1.864 1.864" />
    <position name="right_thumb_MCP_AA" joint="right_thumb_MCP_AA" kp="6.62" kv="0.240054" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_thumb_IP" joint="right_thumb_IP" kp="0.9" kv="0.0418842" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_index_MCP_FE" joint="right_index_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_index_MCP_AA" joint="right_index_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_index_PIP" joint="right_index_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_index_DIP" joint="right_index_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_middle_MCP_FE" joint="right_middle_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_middle_MCP_AA" joint="right_middle_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_middle_PIP" joint="right_middle_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_middle_DIP" joint="right_middle_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_ring_MCP_FE" joint="right_ring_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_ring_MCP_AA" joint="right_ring_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_ring_PIP" joint="right_ring_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_ring_DIP" joint="right_ring_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_pinky_CMC" joint="right_pinky_CMC" kp="1.38" kv="0.0272359" ctrlrange="0 0.2618" forcerange="-0.5285 0.5285" />
    <position name="right_pinky_MCP_FE" joint="right_pinky_MCP_FE" kp="4.76" kv="0.207732" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_pinky_MCP_AA" joint="right_pinky_MCP_AA" kp="6.62" kv="0.244907" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_pinky_PIP" joint="right_pinky_PIP" kp="0.9" kv="0.0422994" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_pinky_DIP" joint="right_pinky_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
  </actuator>
</mujoco>
